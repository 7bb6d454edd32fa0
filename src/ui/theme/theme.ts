/** Light or dark, and the theme's colours for whatever CSS cannot paint: canvases and plots. */
import { create } from 'zustand';

export type Theme = 'light' | 'dark';

/** A colour token of theme.css, or the index of a style. */
export type Colour =
  'accent' | 'ink' | 'muted' | 'line' | 'surface' | 'line-strong' | 'faint' | number;

const STYLE_COLOURS = 8;
const STORAGE_KEY = 'unbraid-theme';
const prefersDark = matchMedia('(prefers-color-scheme: dark)');

function preferredTheme(): Theme {
  try {
    const stored = localStorage.getItem(STORAGE_KEY);
    if (stored === 'light' || stored === 'dark') return stored;
  } catch {
    // Storage is blocked, so the system decides.
  }
  return prefersDark.matches ? 'dark' : 'light';
}

export const useTheme = create<Theme>(preferredTheme);

function showTheme(theme: Theme): void {
  document.documentElement.dataset.theme = theme;
  useTheme.setState(theme, true);
}

export function startTheme(): void {
  showTheme(preferredTheme());
  prefersDark.addEventListener('change', () => showTheme(preferredTheme()));
}

export function chooseTheme(theme: Theme): void {
  showTheme(theme);
  try {
    localStorage.setItem(STORAGE_KEY, theme);
  } catch {
    // Storage is blocked, so the choice lasts until the page closes.
  }
}

function tokenOf(colour: Colour): string {
  return typeof colour === 'number' ? `style-${colour % STYLE_COLOURS}` : colour;
}

export function cssColour(colour: Colour): string {
  return `var(--${tokenOf(colour)})`;
}

const resolved = new Map<string, string>();

/** A token as `rgb(r, g, b)`, in either theme: an export is light even when the page is dark. */
export function resolveColour(colour: Colour | `scale-${number}`, theme: Theme): string {
  const token = tokenOf(colour as Colour);
  let value = resolved.get(`${theme} ${token}`);
  if (!value) {
    const probe = document.body.appendChild(document.createElement('span'));
    probe.dataset.theme = theme;
    probe.style.color = `var(--${token})`;
    value = getComputedStyle(probe).color;
    probe.remove();
    resolved.set(`${theme} ${token}`, value);
  }
  return value;
}

/** The stops of the scale for a quantity, from least to most. */
export function scaleColours(theme: Theme): string[] {
  return [0, 1, 2].map((stop) => resolveColour(`scale-${stop}`, theme));
}

export function remInPixels(): number {
  return parseFloat(getComputedStyle(document.documentElement).fontSize);
}

export function prefersReducedMotion(): boolean {
  return matchMedia('(prefers-reduced-motion: reduce)').matches;
}

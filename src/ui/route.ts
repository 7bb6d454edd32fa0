/** The page in view, kept in the address as `#/train`, so that any static host can serve it. */
import { useSyncExternalStore } from 'react';
import { create } from 'zustand';

export const PAGES = ['data', 'train', 'compare', 'learn'] as const;
export type Page = (typeof PAGES)[number];

function currentPage(): Page {
  const name = /^#\/(\w+)/.exec(location.hash)?.[1];
  return PAGES.find((page) => page === name) ?? 'train';
}

export const useRoute = create(currentPage);
addEventListener('hashchange', () => useRoute.setState(currentPage(), true));

function onNavigation(listener: () => void): () => void {
  addEventListener('hashchange', listener);
  return () => removeEventListener('hashchange', listener);
}

export const useAddress = (): string => useSyncExternalStore(onNavigation, () => location.href);

export function navigate(page: Page): void {
  location.hash = `#/${page}`;
}

/** The page in view, kept in the address as `#/train`, so that any static host can serve it. */
import { useSyncExternalStore } from 'react';

export const PAGES = ['data', 'train', 'compare', 'learn'] as const;
export type Page = (typeof PAGES)[number];

function currentPage(): Page {
  const name = /^#\/(\w+)/.exec(location.hash)?.[1];
  return PAGES.find((page) => page === name) ?? 'train';
}

function subscribe(onChange: () => void): () => void {
  addEventListener('hashchange', onChange);
  return () => removeEventListener('hashchange', onChange);
}

export function useRoute(): Page {
  return useSyncExternalStore(subscribe, currentPage);
}

export function navigate(page: Page): void {
  location.hash = `#/${page}`;
}

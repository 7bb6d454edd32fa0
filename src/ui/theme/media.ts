/** The widths at which the layout changes in ways that CSS cannot make. */
import { create } from 'zustand';

function matching(query: string): () => boolean {
  const media = matchMedia(query);
  const useMatch = create(() => media.matches);
  media.addEventListener('change', () => useMatch.setState(media.matches, true));
  return useMatch;
}

export const useNarrow = matching('(width < 1120px)');
export const usePhone = matching('(width < 600px)');

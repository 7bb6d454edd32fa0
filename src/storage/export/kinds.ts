/** What a run can be exported as, and the options of each. */
import type { Split } from '../../corpus/corpus.ts';

export const EXPORT_KINDS = ['html', 'pytorch', 'vectors', 'weights'] as const;
export type ExportKind = (typeof EXPORT_KINDS)[number];

/** What an exported page can show. */
export const PANELS = ['all', 'maps', 'scores', 'mixer'] as const;
export type Panel = (typeof PANELS)[number];

export interface ExportOptions {
  /** For `html` and `vectors`: whether they hold the corpus's sentences, as they do by default. */
  withText?: boolean;
  /** For `html`. */
  panel?: Panel;
  /** For `vectors`: the validation split by default. */
  split?: Split;
}

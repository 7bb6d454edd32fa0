/** A figure of one of the papers, as `npm run reproduce` records and judges it. */

/** "Not shown" is a claim whose interval lies on both sides of its bar. */
export type Ruling = 'holds' | 'fails' | 'not shown';

export interface PaperFigure {
  /** In its address. */
  name: string;
  title: string;
  /** Where it stands in which paper. */
  source: string;
  /** How our runs differ from the paper's. */
  caveat: string;
  /** The title of the catalogue's corpus that has its sentences. */
  corpus: string;
  /** Runs of the same length on the same corpus. `recording` names a file in docs/results. */
  runs: { label?: string; recording: string }[];
  /** The V-measure of style that the paper prints, by epoch. */
  published?: [epoch: number, vMeasure: number][];
  verdict: 'Reproduced' | 'Partly reproduced' | 'Not reproduced';
  claims: { text: string; ruling: Ruling; evidence: string }[];
}

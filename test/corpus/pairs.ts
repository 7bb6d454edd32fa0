/** Made-up parallel sentences, with the commas, quotation marks and accents that trip readers up. */
import Papa from 'papaparse';
import { Random } from '../../src/support/random.ts';

const WHO = ['Zoë', 'the baker', 'my aunt', 'Renée', 'our neighbour', 'the new vet', 'his cousin'];
const DID = ['sold', 'painted', 'lost', 'mended', 'borrowed', 'hid', 'ordered', 'dropped', 'found'];
const WHAT = ['a piano', 'the café sign', 'two kayaks', 'an old map', 'some lamps', 'the drum'];
const WHEN = ['today', 'in May', 'last night', 'at noon', 'on Friday', 'before the long storm'];
const FRAMES = [
  [(news) => `I regret to report that ${news}.`, (news) => `ugh so ${news}`],
  [(news) => `Regrettably, ${news}.`, (news) => `guess what, ${news}!`],
  [(news) => `It appears that ${news}; kindly advise.`, (news) => `${news} lol`],
  [(news) => `We are told "officially" that ${news}.`, (news) => `heard ${news}, didn’t you?`],
];

/** Up to 2,268 different pairs of a formal and an informal sentence. */
export function pairsOf(count, seed = 1) {
  const all = WHO.flatMap((who) =>
    DID.flatMap((did) =>
      WHAT.flatMap((what) => WHEN.map((when) => `${who} ${did} ${what} ${when}`)),
    ),
  );
  return new Random(seed)
    .sample(all, count)
    .map((news, row) => FRAMES[row % FRAMES.length].map((frame) => frame(news)));
}

export const lines = (texts) => texts.map((text) => `${text}\n`).join('');
export const tsv = (rows, separator = '\t') => lines(rows.map((row) => row.join(separator)));
export const csv = (rows, options = {}) => `${Papa.unparse(rows, { newline: '\n', ...options })}\n`;

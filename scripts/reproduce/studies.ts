/** Everything that `npm run reproduce` knows, in the order in which it is run. */
import { ADNET } from './experiments/adnet.ts';
import { AUTHORS } from './experiments/authors.ts';
import { FULL_ADNET } from './experiments/full-adnet.ts';
import { GUIDED } from './experiments/guided.ts';
import { MRPC } from './experiments/mrpc.ts';
import { OUR_PRESETS } from './experiments/presets.ts';
import { SPLIT_ENCODER } from './experiments/split-encoder.ts';
import { WRITER } from './experiments/writer.ts';

export const STUDIES = [
  OUR_PRESETS,
  WRITER,
  FULL_ADNET,
  ADNET,
  AUTHORS,
  MRPC,
  SPLIT_ENCODER,
  GUIDED,
];
export const EXPERIMENTS = STUDIES.flatMap(({ experiments }) => experiments);

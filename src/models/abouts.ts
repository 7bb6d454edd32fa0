/** What the screens say about each method. */
import type { MethodName } from '../settings/setting.ts';
import {
  ADNET_ABOUT,
  ATTENTIVE_ABOUT,
  SEQ2SEQ_ABOUT,
  STYLE_EMBEDDING_ABOUT,
} from './about-recurrent.ts';
import { SPLIT_ENCODER_ABOUT } from './about-split-encoder.ts';
import type { MethodAbout } from './about.ts';

export const METHOD_ABOUTS: Record<MethodName, MethodAbout> = {
  attentive: ATTENTIVE_ABOUT,
  adnet: ADNET_ABOUT,
  'style-embedding': STYLE_EMBEDDING_ABOUT,
  seq2seq: SEQ2SEQ_ABOUT,
  'split-encoder': SPLIT_ENCODER_ABOUT,
};

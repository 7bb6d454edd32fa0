/** The settings of the split encoder. */
import { z } from 'zod';
import { setting } from './setting.ts';

export const splitEncoderSettings = {
  encoder: setting(z.string().min(1).max(200).default('sentence-transformers/all-MiniLM-L6-v2'), {
    label: 'Encoder',
    help: 'The pretrained BERT or XLNet to start from.',
    methods: ['split-encoder'],
    basic: true,
    structural: true,
  }),
};

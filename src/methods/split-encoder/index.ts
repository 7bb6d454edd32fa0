import { describeEncoder } from '../../models/pretrained/catalogue.ts';
import { defineMethod } from '../method.ts';
import { PARTS, phasesOf } from './diagram.ts';
import { checkFit } from './fit.ts';
import { adapt, PRESETS } from './presets.ts';
import { splitEncoderSettings } from './settings.ts';

export const splitEncoder = defineMethod({
  label: 'Split encoder',
  caveat:
    'This model cannot write. In place of a rewrite it finds the training sentence of the wanted style that is nearest in content.',
  lesson: {
    place: 5,
    text: 'Start from BERT or XLNet, which already know English, and fine-tune them until the first part of their vector holds the style and the rest the content (Dave, 2021). It needs pairs and a download. It has no generator, so in place of a rewrite it finds the nearest real sentence in the wanted style.',
  },
  settings: splitEncoderSettings,
  presets: PRESETS,
  adapt,
  needsPairs: true,
  hasStyleSpace: true,
  rewrites: 'retrieved',
  pretrainedModel: ({ encoder }) => encoder,
  downloads: () => true,
  async describeModel(...model) {
    const { config, downloadBytes } = await describeEncoder(...model);
    return { downloadBytes, checkFit: (settings) => checkFit(settings, config) };
  },
  effort: { frames: 24, liveFitting: 1000, fitting: 10_000 },
  parts: PARTS,
  phases: phasesOf,
  // The printed losses have no floor, and grow large in a healthy run.
  lossLimit: ({ objective }) => (objective === 'literal' ? 1e6 : 500),
  create: async (context) => (await import('./model.ts')).create(context),
  estimateSeconds: async (...run) => (await import('./timing.ts')).estimateSeconds(...run),
});

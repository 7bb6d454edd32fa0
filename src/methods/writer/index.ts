import { describeT5 } from '../../models/pretrained/t5/catalogue.ts';
import { adnet, adnetPhases } from '../adnet/index.ts';
import { pairLosses, WORDING } from '../attentive/index.ts';
import { defineMethod } from '../method.ts';
import { checkFit } from './fit.ts';
import { adapt, PRESETS, recommendedFor } from './presets.ts';
import { writerSettings } from './settings.ts';

const RELABELLED: Record<string, string> = { encoder: 'T5 encoder', generator: 'T5 decoder' };

export const writer = defineMethod({
  label: 'ADNet on T5',
  caveat:
    "The scores describe the sentence's content vector. The decoder attends to the state of each piece, not to that vector, so style can still reach it that way.",
  lesson: {
    place: 6,
    text: 'Join the two: ADNet’s split, on a T5 that already reads and writes. T5 stays frozen, and only small adapters beside its layers learn. The decoder is told the wanted style and how far that lies from the source’s own, so it copies where there is no difference, and changes more as the difference grows. A few hundred pairs are enough, since it need not learn grammar from them.',
  },
  settings: writerSettings,
  presets: PRESETS,
  adapt,
  recommendedFor,
  needsPairs: false,
  hasStyleSpace: true,
  rewrites: 'generated',
  overshoot: 0.5,
  pretrainedModel: ({ baseModel }) => baseModel,
  downloads: () => true,
  async describeModel(...model) {
    const { config, downloadBytes } = await describeT5(...model);
    return { downloadBytes, checkFit: (settings) => checkFit(settings, config) };
  },
  effort: { frames: 6, liveFitting: 300, fitting: 2000 },
  parts: adnet.parts.map((part) => ({ ...part, label: RELABELLED[part.key] ?? part.label })),
  phases: (settings) =>
    adnetPhases(
      { ...settings, criticLoss: 'cross-entropy' },
      'Partners are pulled to one content vector.',
      [...pairLosses(settings), WORDING],
    ),
  lossLimit: () => 500,
  create: async (context) => (await import('./model.ts')).create(context),
  estimateSeconds: async (...run) => (await import('./timing.ts')).estimateSeconds(...run),
});

/** The ADNet paper's six authors, whose style vectors it draws as a star. */
import type { SettingChanges } from '../../../src/methods/settings.ts';
import { ofRewrites } from '../columns.ts';
import { RECORDED, type Experiment, type Study } from '../experiment.ts';
import type { MappedExperiment } from '../map-plot.ts';
import { PAPERS_PROTOCOL, SPACE_COLUMNS } from './adnet.ts';

const LIMIT = 1200;

function onAuthors(preset: string, changes: SettingChanges): Experiment {
  return {
    name: `authors-${preset}`,
    corpus: 'authors',
    preset,
    changes,
    evaluation: { ...PAPERS_PROTOCOL, limit: LIMIT },
  };
}

export const AUTHOR_MAPS: MappedExperiment[] = [
  { label: 'adnet-full', experiment: 'authors-adnet-full' },
  { label: 'writer', experiment: 'authors-writer' },
];

export const AUTHORS: Study = {
  experiments: [
    onAuthors('adnet', { steps: 800, maxLength: 20 }),
    onAuthors('unpaired', { steps: 800, maxLength: 20 }),
    { ...onAuthors('adnet-full', { maxLength: 20 }), ...RECORDED },
    {
      ...onAuthors('writer', { steps: 400 }),
      // A frame, or a rewrite by a beam of eight, costs T5 as much as many steps.
      recordedFrames: 5,
      evaluation: { limit: LIMIT, rewrites: false, extraProbes: false },
    },
  ],
  tables: [
    {
      name: 'authors',
      columns: [
        ...SPACE_COLUMNS,
        ...(['transferStrength', 'contentPreservation', 'wordOverlap'] as const).map((measure) =>
          ofRewrites(measure),
        ),
      ],
      rows: ['adnet', 'unpaired', 'adnet-full', 'writer'].map((preset) => ({
        label: `\`${preset}\``,
        experiment: `authors-${preset}`,
      })),
    },
  ],
};

/** The split encoder as the screens describe and draw it. */
import type { Settings } from '../settings.ts';
import type { LossAbout, MethodAbout, PhaseAbout } from '../method.ts';

const tex = String.raw;

/** Each loss's label, then its equation when bounded and as the thesis prints it. */
const LOSSES = {
  discrimination: [
    'Discrimination (L_dis)',
    tex`-\log D_y(s) - \frac{1}{K}\sum_k \log D_k(c)`,
    tex`-\log D_y(s) + \log D_y(c)`,
  ],
  similarity: [
    'Similarity (L_sim)',
    tex`\lVert c - c' \rVert^2 + \max(0, m - \lVert s - s' \rVert)^2`,
    tex`\lVert c - c' \rVert^2 - \lVert s - s' \rVert^2`,
  ],
  contentNegatives: [
    'Content negatives',
    tex`-\log \frac{e^{c \cdot c' / \tau}}{e^{c \cdot c' / \tau} + \sum_j e^{c \cdot c_j / \tau}}`,
    tex`-\frac{1}{k}\sum_j \lVert c - c_j \rVert^2`,
  ],
  styleNegatives: [
    'Style negatives',
    tex`\frac{1}{k}\sum_j \begin{cases} \lVert s - s_j \rVert^2 & y = y_j \\ \max(0, m - \lVert s - s_j \rVert)^2 & y \ne y_j \end{cases}`,
    tex`\frac{1}{k}\sum_j \begin{cases} \lVert s - s_j \rVert^2 & y = y_j \\ -\lVert s - s_j \rVert^2 & y \ne y_j \end{cases}`,
  ],
} as const;

const WEIGHTS = {
  similarity: 'pairWeight',
  contentNegatives: 'contentNegativeWeight',
  styleNegatives: 'styleNegativeWeight',
  // It has two, one for each half.
  discrimination: undefined,
} as const;

const GAP: LossAbout = {
  weight: 'gapWeight',
  key: 'gap',
  label: 'Style gap',
  equation: tex`\frac{1}{K}\sum_k \lVert \operatorname{mean}_{y = k}(c - c') \rVert^2`,
};

const DISCRIMINATOR_PHASE: PhaseAbout = {
  key: 'discriminator',
  label: "Discriminator's step",
  explanation:
    'The encoder holds still while the discriminator learns to read the style from each half.',
  updates: ['discriminator'],
  losses: [
    { key: 'styleDiscriminator', label: 'Discriminator on style', equation: tex`-\log D_y(s)` },
    { key: 'discriminator', label: 'Discriminator on content', equation: tex`-\log D_y(c)` },
  ],
};

type Variant = Pick<Settings, 'objective' | 'schedule' | 'depth' | 'gapWeight' | 'settlingShare'>;

function phasesOf({ objective, schedule, depth, gapWeight, settlingShare }: Variant): PhaseAbout[] {
  const loss = (key: keyof typeof LOSSES): LossAbout => {
    const [label, bounded, literal] = LOSSES[key];
    return {
      key,
      label,
      equation: objective === 'bounded' ? bounded : literal,
      weight: WEIGHTS[key],
    };
  };
  const updates = depth === 'head' ? ['head'] : ['encoder', 'head'];
  const discrimination = loss('discrimination');
  const distances = [loss('similarity'), loss('contentNegatives'), loss('styleNegatives')];
  if (gapWeight > 0) distances.push(GAP);

  const together: PhaseAbout = {
    key: 'encoder',
    label: "Encoder's step",
    explanation:
      'Partners are drawn together in content and apart in style, and other sentences the other way round.',
    updates,
    losses: [discrimination, ...distances],
  };
  const settling: PhaseAbout = {
    ...together,
    key: 'settling',
    label: "Head's step",
    explanation: 'Toward the end the encoder holds still, and the head settles on its vectors.',
    updates: ['head'],
  };
  if (schedule === 'together') {
    const settles = depth !== 'head' && settlingShare > 0;
    return [together, ...(settles ? [settling] : []), DISCRIMINATOR_PHASE];
  }
  return [
    DISCRIMINATOR_PHASE,
    {
      key: 'discrimination',
      label: 'Fine-tuning on L_dis',
      explanation:
        'The encoder helps the discriminator with the style half, and hinders it with the content half.',
      updates,
      losses: [discrimination],
    },
    { ...together, key: 'similarity', label: 'Fine-tuning on distances', losses: distances },
  ];
}

/** The phases and equations depend on the run's settings. */
export function splitEncoderAbout(variant: Variant): MethodAbout {
  return {
    label: 'Split encoder',
    summary:
      "Dave's method: a pretrained encoder's sentence vector goes through a linear layer and is cut into style and content.",
    needsPairs: true,
    rewrites: 'retrieved',
    caveat:
      'This model cannot write. In place of a rewrite it finds the training sentence of the wanted style that is nearest in content.',
    parts: [
      { key: 'sentence', label: 'Sentence', kind: 'text', from: [] },
      { key: 'encoder', label: 'Pretrained encoder', kind: 'network', from: ['sentence'] },
      { key: 'head', label: 'Mean, linear layer', kind: 'network', from: ['encoder'] },
      { key: 'style', label: 'Style s', kind: 'style', from: ['head'] },
      { key: 'content', label: 'Content c', kind: 'content', from: ['head'] },
      {
        key: 'discriminator',
        label: 'Discriminator D',
        kind: 'critic',
        from: ['style', 'content'],
      },
    ],
    phases: phasesOf(variant),
  };
}

export const SPLIT_ENCODER_ABOUT = splitEncoderAbout({
  objective: 'bounded',
  schedule: 'together',
  depth: 'all',
  gapWeight: 1,
  settlingShare: 0.2,
});

/** The split encoder as the screens draw it. */
import type { Loss, Part, Phase } from '../method.ts';
import type { SplitSettings } from './settings.ts';

const tex = String.raw;

export const PARTS: Part[] = [
  { key: 'sentence', label: 'Sentence', kind: 'text', from: [] },
  { key: 'encoder', label: 'Pretrained encoder', kind: 'network', from: ['sentence'] },
  { key: 'head', label: 'Mean, linear layer', kind: 'network', from: ['encoder'] },
  { key: 'style', label: 'Style s', kind: 'style', from: ['head'] },
  { key: 'content', label: 'Content c', kind: 'content', from: ['head'] },
  { key: 'discriminator', label: 'Discriminator D', kind: 'critic', from: ['style', 'content'] },
];

const DISCREPANCY: Loss = {
  key: 'discrepancy',
  label: 'Discrepancy (MMD)',
  equation: tex`\frac{1}{K}\sum_k \lVert \operatorname{mean}_{y = k}(\phi(c) - \phi(c')) \rVert^2`,
};

export function phasesOf(settings: SplitSettings): Phase[] {
  const { objective, schedule, depth } = settings;
  const bounded = objective === 'bounded';
  const discrimination: Loss = {
    key: 'discrimination',
    byCritic: true,
    label: 'Discrimination (L_dis)',
    equation: bounded
      ? tex`-\log D_y(s) - \frac{1}{K}\sum_k \log D_k(c)`
      : tex`-\log D_y(s) + \log D_y(c)`,
  };
  const repulsion = bounded
    ? tex`\max(0, m - \lVert s - s_j \rVert)^2`
    : tex`-\lVert s - s_j \rVert^2`;
  const distances: Loss[] = [
    {
      key: 'similarity',
      label: 'Similarity (L_sim)',
      equation: bounded
        ? tex`\lVert c - c' \rVert^2 + \max(0, m - \lVert s - s' \rVert)^2`
        : tex`\lVert c - c' \rVert^2 - \lVert s - s' \rVert^2`,
      off: settings.pairWeight === 0,
    },
    {
      key: 'contentNegatives',
      label: 'Content negatives',
      equation: bounded
        ? tex`-\log \frac{e^{c \cdot c' / \tau}}{e^{c \cdot c' / \tau} + \sum_j e^{c \cdot c_j / \tau}}`
        : tex`-\frac{1}{k}\sum_j \lVert c - c_j \rVert^2`,
      off: settings.contentNegativeWeight === 0,
    },
    {
      key: 'styleNegatives',
      label: 'Style negatives',
      equation: tex`\frac{1}{k}\sum_j \begin{cases} \lVert s - s_j \rVert^2 & y = y_j \\ ${repulsion} & y \ne y_j \end{cases}`,
      off: settings.styleNegativeWeight === 0,
    },
  ];
  if (settings.gapWeight > 0) {
    const equation = tex`\frac{1}{K}\sum_k \lVert \operatorname{mean}_{y = k}(c - c') \rVert^2`;
    distances.push({ key: 'gap', label: 'Style gap', equation });
  }

  const discriminator: Phase = {
    key: 'discriminator',
    label: "Discriminator's step",
    explanation:
      'The encoder holds still while the discriminator learns to read the style from each half.',
    updates: ['discriminator'],
    losses: [
      { key: 'styleDiscriminator', label: 'Discriminator on style', equation: tex`-\log D_y(s)` },
      { key: 'discriminator', label: 'Discriminator on content', equation: tex`-\log D_y(c)` },
    ],
    lasting: schedule === 'alternating',
  };
  const together: Phase = {
    key: 'encoder',
    label: "Encoder's step",
    explanation:
      'Partners are drawn together in content and apart in style, and other sentences the other way round.',
    updates: depth === 'head' ? ['head'] : ['encoder', 'head'],
    losses: [discrimination, ...distances],
    lasting: true,
  };
  const settling: Phase = {
    ...together,
    key: 'settling',
    label: "Head's step",
    explanation: 'Toward the end the encoder holds still, and the head settles on its vectors.',
    updates: ['head'],
    losses: [...together.losses, ...(settings.discrepancyWeight > 0 ? [DISCREPANCY] : [])],
  };
  if (schedule === 'together') {
    const settles = depth !== 'head' && settings.settlingShare > 0;
    return [together, ...(settles ? [settling] : []), discriminator];
  }
  return [
    discriminator,
    {
      ...together,
      key: 'discrimination',
      label: 'Fine-tuning on L_dis',
      explanation:
        'The encoder helps the discriminator with the style half, and hinders it with the content half.',
      losses: [discrimination],
    },
    { ...together, key: 'similarity', label: 'Fine-tuning on distances', losses: distances },
  ];
}

/** The slow twins under the names of the ops that they specify. Only tests load them. */
export { attend } from './attend/twin.ts';
export { attentionWeights } from './attention-weights/twin.ts';
export { crossEntropy } from './cross-entropy/twin.ts';
export { dropout } from './dropout/twin.ts';
export { embedding } from './embedding/twin.ts';
export { gru } from './gru/twin.ts';
export { layerNorm } from './layer-norm/twin.ts';
export { likelyWords } from './likely-words/twin.ts';
export { linear } from './linear/twin.ts';
export { targetLogProb } from './target-log-prob/twin.ts';
export { unitLength } from './unit-length/twin.ts';

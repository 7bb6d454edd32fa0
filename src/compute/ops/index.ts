/**
 * The fused ops that models are written in. Each folder holds an op's definition (op.ts) and its
 * kernels (webgpu.ts, wasm.ts). test/compute/twins.ts specifies them in stock TF.js.
 */
export { type AdaptedLayer, adaptedLinear } from './adapted-linear/op.ts';
export { attend } from './attend/op.ts';
export { attentionWeights } from './attention-weights/op.ts';
export { crossEntropy } from './cross-entropy/op.ts';
export { dropout } from './dropout/op.ts';
export { embedding } from './embedding/op.ts';
export { gatedGelu } from './gated-gelu/op.ts';
export { gru } from './gru/op.ts';
export { layerNorm } from './layer-norm/op.ts';
export { likelyWords } from './likely-words/op.ts';
export { type Activation, linear } from './linear/op.ts';
export { type Layout, layoutOf, packedAttention, type Span } from './packed-attention/op.ts';
export { targetLogProb } from './target-log-prob/op.ts';
export { unitLength } from './unit-length/op.ts';

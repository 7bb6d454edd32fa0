export const ENGINES = ['unbraid', 'jax-js', 'tfjs', 'transformers.js', 'pytorch'] as const;
export const BACKENDS = ['wasm', 'native', 'webgpu'] as const;

export type EngineName = (typeof ENGINES)[number];
export type BackendName = (typeof BACKENDS)[number];

/** flan-t5-small in ONNX. UNBRAID_ONNX_T5 may name a folder that stands in for it. */
export const ONNX_T5 = 'Xenova/flan-t5-small';

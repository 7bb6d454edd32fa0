export const ENGINES = ['unbraid', 'jax-js', 'tfjs', 'transformers.js', 'pytorch'] as const;
export const BACKENDS = ['wasm', 'native', 'webgpu'] as const;

export type EngineName = (typeof ENGINES)[number];
export type BackendName = (typeof BACKENDS)[number];

/** transformers.js in fp32 on ONNX Runtime's wasm. The host installs it, and serves it and the model. */
import type { MiniLm } from '../workloads/index.ts';
import type { Engine } from './engine.ts';

const LIBRARY = '/peers/@huggingface/transformers/dist/transformers.js';
const RUNTIME = '/peers/onnxruntime-web/dist/ort-wasm-simd-threaded';
/** The same weights, exported to ONNX. */
const MODEL = 'Xenova/all-MiniLM-L6-v2';

export const open: Engine = async ({ threads, workload }) => {
  const { AutoModel, Tensor, env, mean_pooling } = await import(`${location.origin}${LIBRARY}`);
  Object.assign(env, {
    remoteHost: `${location.origin}/hub/`,
    remotePathTemplate: '{model}/',
    useBrowserCache: false,
    useWasmCache: false,
  });
  Object.assign(env.backends.onnx.wasm, {
    numThreads: threads,
    wasmPaths: { mjs: `${RUNTIME}.mjs`, wasm: `${RUNTIME}.wasm` },
  });
  const model = await AutoModel.from_pretrained(MODEL, { dtype: 'fp32', device: 'wasm' });

  const { sentences } = workload as MiniLm;
  const tensorOf = (valueOf: (id: number) => number): unknown => {
    const values = BigInt64Array.from(sentences.flat(), (id) => BigInt(valueOf(id)));
    return new Tensor('int64', values, [sentences.length, sentences[0].length]);
  };
  const inputs = { input_ids: tensorOf((id) => id), attention_mask: tensorOf(() => 1) };
  let vectors: Float32Array;
  return {
    device: `${threads} threads`,
    async step() {
      vectors = mean_pooling((await model(inputs)).last_hidden_state, inputs.attention_mask).data;
    },
    finish: async () => vectors.reduce((sum, x) => sum + x * x, 0) / vectors.length,
  };
};

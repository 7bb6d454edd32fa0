/** transformers.js in fp32 on ONNX Runtime's wasm. The host installs it, and serves it and the model. */
import { ONNX_T5 } from '../names.ts';
import type { MiniLm } from '../workloads/index.ts';
import type { Writer } from '../workloads/writer.ts';
import type { Engine } from './engine.ts';

const LIBRARY = `${location.origin}/peers/@huggingface/transformers/dist/transformers.js`;
const RUNTIME = '/peers/onnxruntime-web/dist/ort-wasm-simd-threaded';
/** The same weights, exported to ONNX. */
const ONNX_MINILM = 'Xenova/all-MiniLM-L6-v2';
const FLOATS = { dtype: 'fp32', device: 'wasm' };

type Work = Omit<Awaited<ReturnType<Engine>>, 'device'>;

export const open: Engine = async ({ threads, workload }) => {
  const { env } = await import(LIBRARY);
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
  const work = 'corpus' in workload ? writer(workload) : miniLm(workload as MiniLm);
  return { device: `${threads} threads`, ...(await work) };
};

async function miniLm({ sentences }: MiniLm): Promise<Work> {
  const { AutoModel, Tensor, mean_pooling } = await import(LIBRARY);
  const model = await AutoModel.from_pretrained(ONNX_MINILM, FLOATS);
  const tensorOf = (valueOf: (id: number) => number): unknown => {
    const values = BigInt64Array.from(sentences.flat(), (id) => BigInt(valueOf(id)));
    return new Tensor('int64', values, [sentences.length, sentences[0].length]);
  };
  const inputs = { input_ids: tensorOf((id) => id), attention_mask: tensorOf(() => 1) };
  let vectors: Float32Array;
  return {
    async step() {
      vectors = mean_pooling((await model(inputs)).last_hidden_state, inputs.attention_mask).data;
    },
    finish: async () => vectors.reduce((sum, x) => sum + x * x, 0) / vectors.length,
  };
}

/** It has no adapters, so it is made to write as many pieces as a copy of its longest source has. */
async function writer({ rewrite }: Writer): Promise<Work> {
  const { AutoModelForSeq2SeqLM, AutoTokenizer } = await import(LIBRARY);
  const tokenise = await AutoTokenizer.from_pretrained(ONNX_T5);
  const model = await AutoModelForSeq2SeqLM.from_pretrained(ONNX_T5, FLOATS);
  let written: string[] = [];
  return {
    async step() {
      const inputs = tokenise(rewrite!.texts, { padding: true });
      const [, length] = inputs.input_ids.dims;
      const ids = await model.generate({
        ...inputs,
        min_new_tokens: length,
        max_new_tokens: length,
      });
      written = tokenise.batch_decode(ids, { skip_special_tokens: true });
    },
    finish: async () => written.join(' ').split(' ').length,
  };
}

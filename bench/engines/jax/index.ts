/** jax-js, with the whole step under `jit`. */
import { blockUntilReady, defaultDevice, getWebGPUDevice, init, jit } from '@jax-js/jax';
import { type JsTree, numpy as np, tree, valueAndGrad } from '@jax-js/jax';
import type { Standard } from '../../workloads/index.ts';
import type { Engine, Stepper } from '../engine.ts';
import { standardWeights } from '../weights.ts';
import { classroom } from './classroom.ts';
import { adam, dense, gru, logProbOf, lookUp, newLearner } from './layers.ts';
import type { Learner, Program, Weights } from './layers.ts';

export const open: Engine = async ({ backend, threads, workload }) => {
  // It starts a thread for each core that the browser reports.
  Object.defineProperty(navigator, 'hardwareConcurrency', { value: threads });
  const name = backend as 'wasm' | 'webgpu';
  if (!(await init(name)).includes(name)) throw new Error(`jax-js cannot start ${name}.`);
  defaultDevice(name);
  const device =
    name === 'wasm' ? `${threads} threads` : getWebGPUDevice().adapterInfo.architecture;
  if (workload.name === 'classroom') return { device, ...stepperOf(classroom(workload)) };
  return { device, ...stepperOf(standard(workload as Standard)) };
};

function stepperOf<State extends JsTree<np.Array>, Batch extends JsTree<np.Array>>(
  program: Program<State, Batch>,
): Omit<Stepper, 'device'> {
  const update = jit(program.update) as unknown as typeof program.update;
  let { state } = program;
  let [steps, loss] = [0, np.array(0)];
  let ready: Promise<unknown>;
  return {
    step() {
      loss.dispose();
      [state, loss] = update(state, tree.ref(program.batch), np.array(new Float32Array([++steps])));
      // Nothing runs until it is asked for.
      ready = blockUntilReady(tree.ref([state, loss])).then(tree.dispose);
    },
    async finish() {
      await ready;
      return (await loss.ref.data())[0];
    },
  };
}

function standard(workload: Standard): Program<Learner, np.Array[]> {
  const { sizes, learningRate, sentences, previous } = workload;
  const batch = sentences.length;
  const lossOf = (weights: Weights, [ids, prompts]: np.Array[]): np.Array => {
    const project = (name: string, words: np.Array): np.Array =>
      dense(weights, `${name}.input`, lookUp(weights, words, batch));
    const blank = np.zeros([batch, sizes.hidden]);
    const read = gru(weights, 'encoder', project('encoder', ids.ref), blank);
    const last = read.pop()!;
    const written = gru(weights, 'decoder', project('decoder', prompts), last);
    const logits = dense(weights, 'output', np.stack(written, 1));
    tree.dispose([weights, read]);
    return logProbOf(logits, ids).mean().neg();
  };
  return {
    state: newLearner(standardWeights(workload)),
    batch: [sentences, previous].map((rows) => np.array(new Int32Array(rows.flat()))),
    update(learner, ids, step) {
      const [loss, gradients] = valueAndGrad(lossOf)(tree.ref(learner.weights), ids);
      return [adam(learner, gradients, step, learningRate), loss];
    },
  };
}

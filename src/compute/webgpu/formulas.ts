/**
 * The tensors that have not been computed yet. Plain TF.js arithmetic only notes a formula. Formulas
 * nest, and when a shader or a read needs one, a single dispatch computes the whole nest.
 */
import { engine, type TensorInfo, Variable } from '@tensorflow/tfjs';
import { sizeOf } from '../shapes.ts';
import { eachElement } from './jobs.ts';
import { Pending } from './records.ts';
import { type Formula, type Operand, Script } from './script.ts';
import { type Bindings, byOnes, type Shader } from './shader.ts';

/** With the output, the 8 storage buffers that every device can bind. */
export const MOST_READS = 7;
const MOST_PARTS = 32;

interface Device {
  readonly mostBindings: number;
  tensor(shape: number[]): TensorInfo;
  incRef(dataId: object): void;
  disposeData(dataId: object): void;
  run(shader: Shader): void;
}

interface Bulk {
  reads: number;
  parts: number;
  loops: boolean;
}

/** A tensor with a dispatch of its own, which is made only if the tensor is ever needed. */
interface Postponed {
  operands: Operand[];
  compute(y: TensorInfo): void;
}

/** A tensor that a shader reads through a function: of one element, or of four. */
interface Taken {
  name: string;
  tensor: TensorInfo;
  four: boolean;
}

function countOf(bindings?: Bindings): number {
  let count = 0;
  for (const name in bindings) if (bindings[name]) count++;
  return count;
}

const tensorsOf = (operands: Operand[]): TensorInfo[] =>
  operands.filter((operand) => typeof operand !== 'number');

export class Formulas {
  readonly #device: Device;
  readonly #pending = new Pending<{ tensor: TensorInfo; formula: Formula | Postponed }>();

  constructor(device: Device) {
    this.#device = device;
  }

  has(dataId: object): boolean {
    return this.#pending.get(dataId) !== undefined;
  }

  /** A kernel's input as it is now. Assigning to a variable gives it another `dataId`. */
  operand(input: TensorInfo): TensorInfo {
    const { dataId, shape, dtype } = input;
    // A running statistic's formula would otherwise grow from step to step.
    if (this.has(dataId) && input instanceof Variable) this.#settleVariables();
    return { dataId, shape, dtype };
  }

  /** Null if the formula has more operands than one shader can bind. */
  defer(shape: number[], formula: Formula): TensorInfo | null {
    const operands = tensorsOf(formula.operands);
    if (operands.length > MOST_READS) return null;
    for (const operand of operands) {
      // A loop must not be run over and over.
      const repeats = formula.rereads || formula.loops;
      if (repeats && this.#bulkOf([operand]).loops) this.settle(operand.dataId);
    }
    for (const operand of operands) {
      const { reads, parts } = this.#bulkOf(operands);
      if (reads <= MOST_READS && parts <= MOST_PARTS) break;
      this.settle(operand.dataId);
    }
    return this.postpone(shape, formula);
  }

  /** For a loss above all: its gradient does not need its value, and most steps' are never read. */
  postpone(shape: number[], formula: Formula | Postponed): TensorInfo {
    for (const x of formula.operands) if (typeof x !== 'number') this.#device.incRef(x.dataId);
    const tensor = this.#device.tensor(shape);
    this.#pending.add({ tensor, formula });
    return tensor;
  }

  script(): Script {
    return new Script(this.#formulaOf);
  }

  /** The shader with a function for each of its `inline` tensors. Those that do not fit are computed. */
  inlined(shader: Shader): Shader {
    const inline: Taken[] = [];
    for (const name in shader.inline) {
      const tensor = shader.inline[name];
      if (tensor) inline.push({ name, tensor, four: false });
    }
    let { fours } = shader;
    for (const name in shader.small ? fours : undefined) {
      const tensor = fours![name];
      if (!tensor || !this.#formulaOf(tensor) || this.#bulkOf([tensor]).loops) continue;
      inline.push({ name, tensor, four: true });
      fours = Object.assign({}, fours);
      fours[name] = null;
    }
    if (inline.length === 0) return shader;
    const tensors = inline.map(({ tensor }) => tensor);
    const room =
      this.#device.mostBindings - countOf(shader.read) - countOf(fours) - countOf(shader.write);
    for (const { dataId } of tensors) {
      if (this.has(dataId) && this.#boundBy(tensors).size > room) this.settle(dataId);
    }

    const script = this.script();
    let functions = '';
    for (const { name, tensor, four } of inline) {
      script.statements = '';
      const value = script.element(tensor, 'i');
      functions += `fn ${name}${four ? 'One' : ''}(i: u32) -> f32 { ${script.statements} return ${value}; }`;
      if (four) functions += byOnes(name, script.size(sizeOf(tensor) - 1));
    }
    const declarations = functions + (shader.declarations ?? '');
    // Spelt out: spreading objects of many different shapes is slow.
    const { name, write, sizes, numbers, lanes, jobs } = shader;
    const read = Object.assign(script.read, shader.read);
    return {
      name,
      read,
      fours,
      write,
      words: script.words,
      sizes,
      numbers,
      lanes,
      declarations,
      jobs,
    };
  }

  /** Computes the tensor, if it is pending. */
  settle(dataId: object): void {
    const entry = this.#pending.get(dataId);
    if (!entry) return;
    const { tensor, formula } = entry;
    if ('at' in formula) return this.#compute([tensor]);
    this.#pending.delete(dataId);
    try {
      formula.compute(tensor);
    } finally {
      this.#release(formula);
    }
  }

  /** Before tensors are changed in place, whatever is made of their values must be computed. */
  settleReadersOf(tensors: TensorInfo[]): void {
    const changing = new Set(tensors.map(({ dataId }) => dataId));
    const readers = this.#pending.entries.filter(({ formula }) =>
      tensorsOf(formula.operands).some((x) => changing.has(x.dataId)),
    );
    for (const { tensor } of readers) this.settle(tensor.dataId);
  }

  /** For a tensor that is being freed. */
  forget(dataId: object): void {
    const entry = this.#pending.get(dataId);
    if (!entry) return;
    this.#pending.delete(dataId);
    this.#release(entry.formula);
  }

  readonly #formulaOf = ({ dataId }: TensorInfo): Formula | undefined => {
    const formula = this.#pending.get(dataId)?.formula;
    return formula && 'at' in formula ? formula : undefined;
  };

  #release({ operands }: Formula | Postponed): void {
    for (const x of operands) if (typeof x !== 'number') this.#device.disposeData(x.dataId);
  }

  /** Each is sure to be needed, so they share as few dispatches as can bind them. */
  #settleVariables(): void {
    const some: TensorInfo[] = [];
    for (const { dataId, shape, dtype } of Object.values(engine().state.registeredVariables)) {
      const tensor = { dataId, shape, dtype };
      // What is postponed comes first, since it may itself be made of one of these.
      for (const bound of this.#boundBy([tensor])) this.settle(bound);
      if (!this.has(dataId) || some.some((other) => other.dataId === dataId)) continue;
      const bindings = this.#boundBy([...some, tensor]).size + some.length + 1;
      if (bindings > this.#device.mostBindings && some.length > 0) this.#compute(some.splice(0));
      some.push(tensor);
    }
    if (some.length > 0) this.#compute(some);
  }

  /** One dispatch, with a job for each of these formulas. */
  #compute(tensors: TensorInfo[]): void {
    const script = this.script();
    const write: Bindings = {};
    const formulas = tensors.map((tensor) => this.#formulaOf(tensor)!);
    const jobs = tensors.map((y, i) => {
      script.statements = '';
      const value = formulas[i].at('i', script);
      write[`y${i}`] = y;
      return eachElement(sizeOf(y), `${script.statements} y${i}[i] = ${value};`);
    });
    for (const { dataId } of tensors) this.#pending.delete(dataId);
    try {
      this.#device.run({ name: 'formula', read: script.read, write, words: script.words, jobs });
    } finally {
      for (const formula of formulas) this.#release(formula);
    }
  }

  /** What these bind as things stand. A `Bulk` counts more, since it must hold whatever is computed later. */
  #boundBy(operands: Operand[], bound = new Set<object>()): Set<object> {
    for (const tensor of tensorsOf(operands)) {
      const formula = this.#formulaOf(tensor);
      if (formula) this.#boundBy(formula.operands, bound);
      else bound.add(tensor.dataId);
    }
    return bound;
  }

  /** Adds that of `operands` to `total`. */
  #bulkOf(operands: Operand[], total: Bulk = { reads: 0, parts: 0, loops: false }): Bulk {
    for (const operand of operands) {
      if (typeof operand === 'number') continue;
      const formula = this.#formulaOf(operand);
      const { reads } = total;
      if (formula) {
        this.#bulkOf(formula.operands, total).parts++;
        if (formula.loops) total.loops = true;
      }
      // A formula is at least one read, since it may be computed before those that are made of it.
      total.reads = Math.max(total.reads, reads + 1);
    }
    return total;
  }
}

/** Writes the WGSL for one element of a formula, and gathers the tensors and numbers that it needs. */
import type { TensorInfo } from '@tensorflow/tfjs';
import { bitsOf, wordAt } from './shader.ts';

/** A number stands for a tensor that has it everywhere. */
export type Operand = TensorInfo | number;

/** A float32 tensor that is known by how to compute it. */
export interface Formula {
  operands: Operand[];
  /** Whether an element of it takes a loop. */
  loops?: boolean;
  /** Whether an element of an operand may be read many times. */
  rereads?: boolean;
  /** An expression for the element at a flat index. */
  at(index: string, script: Script): string;
}

/** One axis of a walk through flat memory. */
export interface Axis {
  size: number;
  stride: number;
}

/** Kept, since a property is found faster by a string that has named one before. */
const TENSOR_NAMES: string[] = [];
const VALUE_NAMES: string[] = [];

export class Script {
  readonly read: Record<string, TensorInfo> = {};
  readonly words: number[] = [];
  statements = '';
  readonly #formulaOf: (tensor: TensorInfo) => Formula | undefined;
  readonly #bound = [] as object[];
  #names = 0;

  constructor(formulaOf: (tensor: TensorInfo) => Formula | undefined) {
    this.#formulaOf = formulaOf;
  }

  name(): string {
    const index = this.#names++;
    return (VALUE_NAMES[index] ??= `v${index}`);
  }

  /** Numbers travel as uniforms, so that one pipeline serves every size and every constant. */
  size(value: number): string {
    return wordAt(this.words.push(value) - 1);
  }

  let(expression: string): string {
    const name = this.name();
    this.statements += `let ${name} = ${expression};`;
    return name;
  }

  element(operand: Operand, index: string): string {
    if (typeof operand === 'number') return `bitcast<f32>(${this.size(bitsOf(operand))})`;
    const formula = this.#formulaOf(operand);
    if (formula) return this.let(formula.at(index, this));
    let slot = this.#bound.indexOf(operand.dataId);
    if (slot < 0) slot = this.#bound.push(operand.dataId) - 1;
    const name = (TENSOR_NAMES[slot] ??= `t${slot}`);
    this.read[name] = operand;
    return `${name}[${index}]`;
  }

  /** The sum of `term` over the steps of a loop with this head. */
  sum(head: (step: string) => string, term: (step: string) => string): string {
    const [step, total] = [this.name(), this.name()];
    this.statements += `var ${total} = 0.0; ${head(step)} {`;
    const value = term(step);
    this.statements += `${total} += ${value}; }`;
    return total;
  }

  /** The head of a loop of `count` steps. */
  upTo(count: number): (step: string) => string {
    return (step) => `for (var ${step} = 0u; ${step} < ${this.size(count)}; ${step}++)`;
  }

  /** Where step `index` of a walk along `axes`, the outermost first, lies in memory. */
  place(index: string, axes: Axis[]): string {
    const terms: string[] = [];
    let inner = 1;
    for (const { size, stride } of joined(axes).toReversed()) {
      const steps = inner === 1 ? index : `${index} / ${this.size(inner)}`;
      if (stride > 0) terms.push(`${steps} % ${this.size(size)} * ${this.size(stride)}`);
      inner *= size;
    }
    return this.let(terms.join(' + ') || '0u');
  }
}

/** Neighbouring axes that run straight on are one, which saves a division. */
function joined(axes: Axis[]): Axis[] {
  const result: Axis[] = [];
  for (const { size, stride } of axes) {
    if (size === 1) continue;
    const outer = result.at(-1)?.stride === size * stride ? result.pop()!.size : 1;
    result.push({ size: outer * size, stride });
  }
  return result;
}

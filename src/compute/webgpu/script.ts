/** Writes the WGSL for one element of a formula, and gathers the tensors and numbers that it needs. */
import type { TensorInfo } from '@tensorflow/tfjs';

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

export class Script {
  readonly read: Record<string, TensorInfo> = {};
  readonly sizes: Record<string, number> = {};
  readonly numbers: Record<string, number> = {};
  statements = '';
  readonly #formulaOf: (tensor: TensorInfo) => Formula | undefined;
  readonly #bound = new Map<object, string>();
  #names = 0;

  constructor(formulaOf: (tensor: TensorInfo) => Formula | undefined) {
    this.#formulaOf = formulaOf;
  }

  name(): string {
    return `v${this.#names++}`;
  }

  /** Numbers travel as uniforms, so that one pipeline serves every size and every constant. */
  size(value: number): string {
    const name = this.name();
    this.sizes[name] = value;
    return name;
  }

  let(expression: string): string {
    const name = this.name();
    this.statements += `let ${name} = ${expression};`;
    return name;
  }

  element(operand: Operand, index: string): string {
    if (typeof operand === 'number') {
      const name = this.name();
      this.numbers[name] = operand;
      return name;
    }
    const formula = this.#formulaOf(operand);
    if (formula) return this.let(formula.at(index, this));
    const name = this.#bound.get(operand.dataId) ?? this.name();
    this.#bound.set(operand.dataId, name);
    this.read[name] = operand;
    return `${name}[${index}]`;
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

/**
 * A shader as plain data, and its WGSL. Sizes travel as uniforms, so one pipeline serves every shape.
 * A shader holds one or more independent jobs, which share a dispatch.
 */
import type { TensorInfo } from '@tensorflow/tfjs';

export interface Job {
  groups: number;
  /** Statements for one invocation. They see `group`, `lane`, and each tensor and number by name. */
  body: string;
  /** u32 values for this job alone. */
  sizes?: Record<string, number>;
  /** f32 values for this job alone. */
  numbers?: Record<string, number>;
  /** Roughly how many arithmetic operations it takes in all. */
  cost?: number;
}

type Absent = null | undefined | false;
export type Bindings = Record<string, TensorInfo | Absent>;

export interface Shader {
  name: string;
  /** Each is an `array<f32>` or `array<i32>`. Absent ones are not declared. */
  read?: Bindings;
  write: Bindings;
  /** u32 values. */
  sizes?: Record<string, number>;
  /** f32 values. */
  numbers?: Record<string, number>;
  /** Invocations in a workgroup, which the WGSL knows as LANES. */
  lanes?: number;
  /** Functions and workgroup variables. */
  declarations?: string;
  jobs: (Job | Absent)[];
}

export interface Assembled {
  /** Without the library. The same source is the same pipeline. */
  source: string;
  tensors: TensorInfo[];
  uniforms: Uint32Array;
  groups: number;
  cost: number;
}

/** The most that every device allows. */
export const LANES = 256;

const float = new Float32Array(1);
const floatBits = new Uint32Array(float.buffer);

export function assemble(shader: Shader): Assembled {
  const tensors: TensorInfo[] = [];
  let source = `const LANES = ${shader.lanes ?? LANES}u;\n`;
  const bind = (bindings: Bindings, access: string): void => {
    for (const [name, tensor] of Object.entries(bindings)) {
      if (!tensor) continue;
      const type = `array<${tensor.dtype === 'float32' ? 'f32' : 'i32'}>`;
      source += `@group(0) @binding(${tensors.length}) var<storage, ${access}> ${name}: ${type};\n`;
      tensors.push(tensor);
    }
  };
  bind(shader.read ?? {}, 'read');
  bind(shader.write, 'read_write');

  const words: number[] = [];
  const word = (value: number): string => {
    const at = words.push(value) - 1;
    return `given[${at >> 2}][${at & 3}]`;
  };
  const declare = ({ sizes = {}, numbers = {} }: Pick<Job, 'sizes' | 'numbers'>): string => {
    let lets = '';
    for (const name in sizes) lets += `let ${name} = ${word(sizes[name])};`;
    for (const name in numbers) {
      float[0] = numbers[name];
      lets += `let ${name} = bitcast<f32>(${word(floatBits[0])});`;
    }
    return lets;
  };
  const common = declare(shader);

  let [groups, cost, branches] = [0, 0, ''];
  for (const job of shader.jobs) {
    if (!job) continue;
    const [first, end] = [word(groups), word(groups + job.groups)];
    branches += `if (place < ${end}) {
      let group = place - ${first}; ${declare(job)}
      ${job.body}
    } else `;
    groups += job.groups;
    cost += job.cost ?? 0;
  }

  source += `
    @group(0) @binding(${tensors.length})
    var<uniform> given: array<vec4u, ${Math.ceil(words.length / 4)}>;
    ${shader.declarations ?? ''}
    @compute @workgroup_size(LANES)
    fn main(
      @builtin(workgroup_id) groupId: vec3u,
      @builtin(num_workgroups) groupCounts: vec3u,
      @builtin(local_invocation_index) lane: u32,
    ) {
      ${common}
      let place = groupId.x + groupId.y * groupCounts.x;
      ${branches} {}
    }`;
  return { source, tensors, uniforms: Uint32Array.from(words), groups, cost };
}

/** Folds a count of workgroups into two dimensions, since one holds only 65,535. */
export function grid(groups: number): [number, number] {
  const rows = Math.ceil(groups / 65535);
  return [Math.ceil(groups / rows), rows];
}

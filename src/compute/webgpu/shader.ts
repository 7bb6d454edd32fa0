/**
 * A shader as plain data, and its WGSL. Sizes travel as uniforms, so one pipeline serves every shape.
 * A shader holds one or more independent jobs, which share a dispatch.
 */
import type { TensorInfo } from '@tensorflow/tfjs';
import { widthOf } from '../shapes.ts';
import type { Trie } from './trie.ts';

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
  /** Each is a function of a flat index, so one that is still a formula needs no dispatch of its own. */
  inline?: Bindings;
  /**
   * Floats, each as two functions of a flat index: NAMEOne gives an element, and NAME four, from a
   * column that is a multiple of 4. That is one `vec4` load if the rows' length is such a multiple too.
   */
  fours?: Bindings;
  /** The work is so small that any of `fours` that is a plain formula had better be taken inline. */
  small?: boolean;
  /** The first uniforms, which the WGSL reads through `wordAt`. */
  words?: number[];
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

export interface Assembled<Value> {
  /** Shaders of the same source, and no others, come to the same place. */
  place: Trie<Value>;
  tensors: TensorInfo[];
  uniforms: number[];
  groups: number;
  cost: number;
}

/** The most that every device allows. */
export const LANES = 256;
/** The most tensors that a shader binds, whatever the device allows. */
export const MOST_BINDINGS = 32;

const float = new Float32Array(1);
const floatBits = new Uint32Array(float.buffer);

export function bitsOf(value: number): number {
  float[0] = value;
  return floatBits[0];
}

const WORDS: string[] = [];

export const wordAt = (index: number): string =>
  (WORDS[index] ??= `given[${index >> 2}][${index & 3}]`);

/** All that a dispatch needs but the WGSL, which `sourceOf` writes in the same order. */
export function assemble<Value>(shader: Shader, cache: Trie<Value>): Assembled<Value> {
  const tensors: TensorInfo[] = [];
  const uniforms = shader.words?.slice() ?? [];
  let place = cache.at(shader.lanes).at(shader.declarations).at(uniforms.length);
  for (const bindings of [shader.read, shader.fours, shader.write]) {
    for (const name in bindings) {
      const tensor = bindings[name];
      if (!tensor) continue;
      tensors.push(tensor);
      place = place.at(name).at(bindings === shader.fours ? isAligned(tensor) : tensor.dtype);
    }
    place = place.at(null);
  }
  const give = ({ sizes, numbers }: Shader | Job): void => {
    for (const name in sizes) {
      uniforms.push(sizes[name]);
      place = place.at(name);
    }
    place = place.at(null);
    for (const name in numbers) {
      uniforms.push(bitsOf(numbers[name]));
      place = place.at(name);
    }
  };
  give(shader);

  let [groups, cost] = [0, 0];
  for (const job of shader.jobs) {
    if (!job) continue;
    uniforms.push(groups, (groups += job.groups));
    place = place.at(job.body);
    give(job);
    cost += job.cost ?? 0;
  }
  return { place, tensors, uniforms, groups, cost };
}

/** Its rows then start on whole vectors. */
const isAligned = (tensor: TensorInfo): boolean => widthOf(tensor) % 4 === 0;

/** The function NAME, out of NAMEOne. What lies past a row's end is junk. */
export const byOnes = (name: string, last: string): string => /* wgsl */ `
  fn ${name}(first: u32) -> vec4f {
    let i = min(vec4u(0, 1, 2, 3) + first, vec4u(${last}));
    return vec4f(${name}One(i.x), ${name}One(i.y), ${name}One(i.z), ${name}One(i.w));
  }`;

function loadersOf([name, tensor]: [string, TensorInfo]): string {
  return isAligned(tensor)
    ? `fn ${name}One(i: u32) -> f32 { return ${name}All[i / 4u][i % 4u]; }
      fn ${name}(i: u32) -> vec4f { return ${name}All[i / 4u]; }`
    : `fn ${name}One(i: u32) -> f32 { return ${name}All[i]; }
      ${byOnes(name, `arrayLength(&${name}All) - 1u`)}`;
}

/** Without the library. */
export function sourceOf(shader: Shader): string {
  const storage = (bindings: Bindings, access: string): string[] =>
    Object.entries(bindings).flatMap(([name, tensor]) =>
      tensor
        ? `var<storage, ${access}> ${name}: array<${tensor.dtype === 'float32' ? 'f32' : 'i32'}>;`
        : [],
    );
  let words = shader.words?.length ?? 0;
  const declare = ({ sizes = {}, numbers = {} }: Shader | Job): string =>
    [
      ...Object.keys(sizes).map((name) => `let ${name} = ${wordAt(words++)};`),
      ...Object.keys(numbers).map((name) => `let ${name} = bitcast<f32>(${wordAt(words++)});`),
    ].join('');
  const common = declare(shader);
  const branches = shader.jobs.map((job) => {
    if (!job) return '';
    const [first, end] = [wordAt(words++), wordAt(words++)];
    return `if (place < ${end}) {
      let group = place - ${first}; ${declare(job)}
      ${job.body}
    } else `;
  });
  const fours = Object.entries(shader.fours ?? {}).filter(
    (entry): entry is [string, TensorInfo] => !!entry[1],
  );
  const bindings = [
    ...storage(shader.read ?? {}, 'read'),
    ...fours.map(
      ([name, tensor]) =>
        `var<storage, read> ${name}All: array<${isAligned(tensor) ? 'vec4f' : 'f32'}>;`,
    ),
    ...storage(shader.write, 'read_write'),
    `var<uniform> given: array<vec4u, ${Math.ceil(words / 4)}>;`,
  ];
  return /* wgsl */ `
    const LANES = ${shader.lanes ?? LANES}u;
    ${bindings.map((binding, i) => `@group(0) @binding(${i}) ${binding}`).join('\n')}
    ${fours.map(loadersOf).join('')}
    ${shader.declarations ?? ''}
    @compute @workgroup_size(LANES)
    fn main(
      @builtin(workgroup_id) groupId: vec3u,
      @builtin(num_workgroups) groupCounts: vec3u,
      @builtin(local_invocation_index) lane: u32,
    ) {
      ${common}
      let place = groupId.x + groupId.y * groupCounts.x;
      ${branches.join('')} {}
    }`;
}

/** Folds a count of workgroups into two dimensions, since one holds only 65,535. */
export function grid(groups: number): [number, number] {
  const rows = Math.ceil(groups / 65535);
  return [Math.ceil(groups / rows), rows];
}

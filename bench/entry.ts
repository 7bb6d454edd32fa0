/** What the benchmark's parts say to each other. All of it is plain JSON. */
import type { Workload, WorkloadName } from './workloads/index.ts';

import type { BackendName, EngineName } from './names.ts';

/** One engine on one backend, with its work. */
export interface Entry {
  engine: EngineName;
  backend: BackendName;
  threads: number;
  workload: Workload;
}

/** Some steps in a row. All but the loss is for one step. */
export interface Lap {
  ms: number;
  /** Until the last of its work was handed to the GPU. On a processor, all of `ms`. */
  hostMs: number;
  dispatches: number | null;
  /** Before the last step's update. A workload that does not train gives its output's mean square. */
  loss: number;
}

export type Request = { open: Entry } | { steps: number };
export type Reply = { device: string } | Lap | { error: string };

/** A worker or process that holds one entry. */
export interface Lane {
  ask(request: Request): Promise<Reply>;
  close(): Promise<void>;
}

/** Where the JavaScript engines run. */
export interface Host {
  name: string;
  runs(entry: Pick<Entry, 'engine' | 'backend'>): boolean;
  openLane(entry: Entry): Promise<Lane>;
  close(): Promise<void>;
}

export interface Row {
  workload: WorkloadName;
  engine: EngineName;
  backend: BackendName;
  ms: number | null;
  dispatches: number | null;
  hostMs: number | null;
  device?: string;
  firstLoss?: number;
  lastLoss?: number;
  error?: string;
}

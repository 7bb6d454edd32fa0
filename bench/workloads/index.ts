/** The work that engines are timed on. Each takes the same batch at every step. */
import { range } from '../../src/support/arrays.ts';
import { Random } from '../../src/support/random.ts';
import type { EngineName } from '../names.ts';
import type { Classroom } from './classroom.ts';
import type { Writer } from './writer.ts';

/** A GRU autoencoder with an untied output layer: forward, backward and Adam, 9.9 GFLOP. */
export interface Standard {
  name: 'standard';
  sizes: { vocabulary: number; embedding: number; hidden: number };
  learningRate: number;
  sentences: number[][];
  /** What the decoder is fed: each sentence, one place late. */
  previous: number[][];
}

/** All of all-MiniLM-L6-v2 under mean pooling: fine-tuned with a two-way head, or only read. */
export interface MiniLm {
  name: 'minilm-step' | 'minilm-encode';
  model: string;
  dropout: number;
  learningRate: number;
  sentences: number[][];
  labels: number[];
}

export type Workload = Standard | Classroom | MiniLm | Writer;
export type WorkloadName = Workload['name'];

function standard(): Standard {
  const random = new Random(1);
  const sizes = { vocabulary: 4000, embedding: 128, hidden: 256 };
  const sentences = range(64).map(() => range(16).map(() => random.below(sizes.vocabulary)));
  const previous = sentences.map((ids) => [0, ...ids.slice(0, -1)]);
  return { name: 'standard', sizes, learningRate: 1e-3, sentences, previous };
}

function miniLm(name: MiniLm['name']): MiniLm {
  const random = new Random(1);
  const [start, end, firstWord] = [101, 102, 2000];
  const words = (): number[] => range(30).map(() => firstWord + random.below(20_000));
  return {
    name,
    model: 'sentence-transformers/all-MiniLM-L6-v2',
    dropout: 0.1,
    learningRate: 1e-4,
    sentences: range(32).map(() => [start, ...words(), end]),
    labels: range(32).map((row) => row % 2),
  };
}

interface Listing {
  engines: EngineName[];
  make(): Workload | Promise<Workload>;
}

const TRAINERS: EngineName[] = ['unbraid', 'jax-js', 'tfjs', 'pytorch'];

const ofWriter = (name: Writer['name'], engines: EngineName[]): Listing => ({
  engines,
  make: async () => (await import('./writer.ts')).writer(name),
});

export const WORKLOADS: Record<WorkloadName, Listing> = {
  standard: { engines: TRAINERS, make: standard },
  classroom: {
    engines: TRAINERS,
    make: async () => (await import('./classroom.ts')).classroom(),
  },
  'minilm-step': { engines: ['unbraid', 'pytorch'], make: () => miniLm('minilm-step') },
  'minilm-encode': {
    engines: ['unbraid', 'transformers.js', 'pytorch'],
    make: () => miniLm('minilm-encode'),
  },
  writer: ofWriter('writer', ['unbraid', 'pytorch']),
  'writer-sentence': ofWriter('writer-sentence', ['unbraid', 'transformers.js']),
  'writer-beam': ofWriter('writer-beam', ['unbraid']),
  'writer-batch': ofWriter('writer-batch', ['unbraid', 'transformers.js']),
};

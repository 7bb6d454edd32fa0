/** A lane in a Node process, whose WebGPU is Dawn's. */
import { createInterface } from 'node:readline';
import { nodeResources } from '../../src/storage/node/resources.ts';
import { startDawn } from '../../src/compute/webgpu/dawn.ts';
import { answerer } from '../engines/lane.ts';

// Standard output is for replies alone.
console.log = console.error;
const source = process.argv.includes('webgpu') ? await startDawn(true) : {};
const answer = answerer(nodeResources());
for await (const line of createInterface({ input: process.stdin })) {
  const reply = 'whyNot' in source ? { error: source.whyNot } : await answer(JSON.parse(line));
  process.stdout.write(`${JSON.stringify(reply)}\n`);
}
process.exit();

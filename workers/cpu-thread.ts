/** A helper thread of the `wasm` backend. */
import { type Invitation, joinCrew } from '../src/compute/wasm/thread.ts';

addEventListener('message', ({ data }: MessageEvent<Invitation>) => {
  const member = joinCrew(data);
  postMessage('ready');
  member.serve();
});

/** A lane in a Web Worker. */
import { answerer } from '../engines/lane.ts';
import type { Request } from '../entry.ts';

const answer = answerer({
  async modelFile(model, file) {
    const response = await fetch(`/hub/${model}/${file}`);
    if (response.status === 404) return null;
    if (!response.ok) throw new Error(await response.text());
    return new Uint8Array(await response.arrayBuffer());
  },
  userFile: async () => null,
});

addEventListener('message', async ({ data }: MessageEvent<Request>) => {
  postMessage(await answer(data));
});

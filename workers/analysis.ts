/** Turns snapshots into frames, off both the page's thread and the trainer's. */
import { AnalystDesk } from '../src/studio/analysis/service.ts';
import type { AnalystRequest } from '../src/evaluation/snapshot.ts';

const desk = new AnalystDesk((reply) => self.postMessage(reply));
self.onmessage = ({ data }: MessageEvent<AnalystRequest>) => desk.receive(data);

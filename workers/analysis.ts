/** Turns snapshots into frames, off both the page's thread and the trainer's. */
import { serveAnalysis } from '../src/studio/analysis/service.ts';

serveAnalysis(self);

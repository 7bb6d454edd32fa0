/** Trains runs, and answers questions about them. */
import { serveTrainer } from '../src/studio/trainer/service.ts';

serveTrainer(self);

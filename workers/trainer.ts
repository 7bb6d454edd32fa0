/** Trains runs, and answers questions about them. */
import { serveTrainer } from '../src/services/trainer.ts';

serveTrainer(self);

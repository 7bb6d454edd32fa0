/** "Test this machine", in a trainer of its own, since the test changes backends. */
import type { Diagnosis } from '../../engine/doctor.ts';
import type { Watch } from '../../support/progress.ts';
import type { Browser } from '../browser.ts';
import { Supervised } from '../rpc/supervised.ts';
import type { Trainer } from './service.ts';

export function diagnose(browser: Browser, { signal, onProgress }: Watch): Promise<Diagnosis> {
  const spawn = browser.workers.trainer;
  const worker = new Supervised<Trainer, object>({ name: 'test', spawn, host: {} });
  const end = (): void => worker.stop(new DOMException('Cancelled', 'AbortError'));
  signal?.addEventListener('abort', end);
  return worker.peer.call('diagnose', null, { signal, onProgress }).finally(end);
}

/** `unbraid doctor`. */
import type { Command } from 'commander';
import { threadsFlag } from '../support/node/flags.ts';
import { print, showProgress } from '../support/node/terminal.ts';

export function register(program: Command): void {
  program
    .command('doctor')
    .description('check and time both backends, and print a report; nothing is sent')
    .addOption(threadsFlag())
    .action(async ({ threads }: { threads?: number }) => {
      const { diagnose } = await import('../engine/doctor.ts');
      const { text, healthy } = await diagnose({ threads, onProgress: showProgress });
      await print(text);
      if (!healthy) process.exitCode = 1;
    });
}

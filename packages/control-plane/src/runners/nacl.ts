import { loadNaclFunctions } from '@salt-ts/catalog/internal';
import { MASK } from '@salt-ts/core/internal';
import { contextOnMaster } from '../worker-calls.js';
import type { RunnerDefinition } from './runner.js';

/** The functions of the `nacl` module, with the master's keys. Their returns stay out of events and the job cache. */
export async function naclRunners(): Promise<{ default: Record<string, RunnerDefinition> }> {
  const runners = Object.entries((await loadNaclFunctions()).default).map(
    ([name, { spec, run }]): [string, RunnerDefinition] => [
      name,
      {
        spec,
        run(context, args) {
          context.recorded = MASK;
          return run(contextOnMaster(context.master.config.opts, context.master.log), args);
        },
      },
    ],
  );
  return { default: Object.fromEntries(runners) };
}

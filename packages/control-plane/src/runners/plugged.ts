import type { Config } from '@salt-ts/config/internal';
import { plainArguments, specOf, tableOf } from '@salt-ts/modules/internal';
import { pluggedIn, surroundingsOf } from '@salt-ts/plugins/internal';
import { runners } from './registry.js';
import type { RunnerDefinition } from './runner.js';

/** Adds the plug-ins' runners. A plug-in that cannot be loaded stops the master here, at its start. */
export function overlayRunners({ opts }: Config): void {
  const table = tableOf(pluggedIn(opts, 'runners'), (name, plugged): RunnerDefinition => ({
    spec: specOf(name, plugged),
    run: async ({ master, user }, args) =>
      (await plugged.run(plainArguments(args), { ...surroundingsOf(opts, master.log), user })) ?? null,
  }));
  runners.overlay([table]);
}

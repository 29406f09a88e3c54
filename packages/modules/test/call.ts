import { callFunction, type Context, newJob } from '@salt-ts/catalog/internal';
import { dict, loggerFrom, toPlain, toValue } from '@salt-ts/core/internal';
import { builtInModules } from '../src/registry.js';

const context = {
  ...builtInModules(),
  opts: dict({ 'status.meminfo.custom': ['MemTotal', 'Nonsense'] }),
  log: loggerFrom(() => {}),
  job: newJob('1'),
  grains: async () => dict({ os_family: 'Suse' }),
  pillar: async () => dict(),
} as Context;

/** Calls a built-in function on this host, which passes for a SUSE one. */
export async function call(name: string, args: unknown[] = [], kwargs: object = {}) {
  return toPlain(await callFunction(context, name, toValue(args as never) as never, dict(kwargs as never)));
}

import {
  diagnosticsOf,
  type Dict,
  didYouMean,
  isDict,
  SaltError,
  str,
  toPlain,
  toValue,
  typeName,
  type Value,
} from '@salt-ts/core/internal';
import { plainObject, pluggedIn } from '@salt-ts/plugins/internal';
import { type PillarJob, withPillar } from '../environment.js';
import { mergeStacks, type Stack, stackOf } from '../layers.js';
import { commandPillar } from './command.js';
import { externalEntries } from './entries.js';
import { extraMinionDataPillar } from './extra-minion-data.js';
import { fileTreePillar } from './file-tree.js';
import { gitPillar } from './git.js';
import { postgresPillar } from './postgres.js';

/** Gives what to merge over the pillar so far, which its context holds. A throw is listed under `_errors`. */
type ExternalPillar = (job: PillarJob, settings: Value) => Promise<Stack>;

export const EXTERNAL_PILLARS: ReadonlyMap<string, ExternalPillar> = new Map<string, ExternalPillar>([
  ['cmd_json', plain((job, command) => commandPillar(job, command, 'json'))],
  ['cmd_yaml', plain((job, command) => commandPillar(job, command, 'yaml'))],
  ['extra_minion_data_in_pillar', plain(extraMinionDataPillar)],
  ['file_tree', plain(fileTreePillar)],
  ['git', gitPillar],
  ['postgres', plain(postgresPillar)],
]);

/** Merges each entry of `ext_pillar` over `start`, in order. */
export async function addExternal(job: PillarJob, start: Stack): Promise<Stack> {
  const { opts } = job.context;
  const report = (error: unknown, summary: string): void => {
    job.diagnostics.push(
      ...diagnosticsOf(error).map((one) => ({ ...one, message: `${summary}: ${one.message}`, summary })),
    );
  };
  const excluded = [opts.get('exclude_ext_pillar') ?? []].flat();
  let stack = start;
  try {
    for (const [name, settings] of externalEntries(opts)) {
      if (excluded.includes(name)) continue;
      try {
        stack = mergeStacks(
          [stack, await backendNamed(name, opts)(withPillar(job, stack.data), settings)],
          job.merging,
        );
      } catch (error) {
        report(error, `the ext_pillar "${name}" failed`);
      }
    }
  } catch (error) {
    report(error, 'ext_pillar could not be read');
  }
  return stack;
}

function backendNamed(name: string, opts: Dict): ExternalPillar {
  const builtIn = EXTERNAL_PILLARS.get(name);
  if (builtIn) return builtIn;
  const plugins = pluggedIn(opts, 'extPillars');
  const plugin = plugins.get(name);
  if (!plugin) {
    const names = [...EXTERNAL_PILLARS.keys(), ...plugins.keys()];
    const help = didYouMean(name, names) ?? `the back ends are ${names.join(', ')}`;
    throw new SaltError('bad-config', 'there is no such back end', { help });
  }
  return plain(async ({ context, extra = new Map() }, settings) => {
    const [grains, pillar] = [plainObject(await context.grains()), plainObject(await context.pillar())];
    const minion = { id: str(context.opts.get('id') ?? ''), grains, pillar, extraMinionData: plainObject(extra) };
    return toValue(await plugin(minion, toPlain(settings)));
  });
}

/** A back end whose data has no file and line. */
function plain(read: (job: PillarJob, settings: Value) => Promise<Value>): ExternalPillar {
  return async (job, settings) => {
    const data = (await read(job, settings)) ?? new Map();
    if (!isDict(data)) throw new SaltError('malformed-pillar', `it must give a dict, not a ${typeName(data)}`);
    return stackOf(data);
  };
}

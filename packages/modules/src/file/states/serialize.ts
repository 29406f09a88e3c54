import { readFileSync } from 'node:fs';
import { loadSerializer, pending, phases, settled, type StateContext } from '@salt-ts/catalog/internal';
import {
  type Data,
  type Dict,
  dict,
  equals,
  isDict,
  mergeValues,
  SaltError,
  traverse,
  type Value,
} from '@salt-ts/core/internal';
import { writeFileAtomically } from '../../host/atomic-write.js';
import { digestOf } from '../content.js';
import { codecNamed } from '../encodings.js';
import type { FileArgs } from './args.js';
import { applyPlacement, inspectPlacement, inspectTarget, planUnlessExcused } from './placement.js';

const DEFAULT_OPTIONS = new Map<string, Record<string, Data>>([
  ['yaml', { default_flow_style: false }],
  ['json', { indent: 2, separators: [',', ': '], sort_keys: true }],
]);

function optionsFrom(given: Value | undefined): Dict {
  const parts = Array.isArray(given) ? given : [given ?? new Map()];
  if (!parts.every(isDict))
    throw new SaltError('invalid-argument', "a serializer's options must be a list of one-key dicts");
  return new Map(parts.flatMap((part) => [...part]));
}

/** Data that is given either in the state or by a pillar key. */
async function givenOrPillar(
  context: StateContext,
  given: Value | undefined,
  key: string | null,
  names: string,
): Promise<Value> {
  if ((given == null) === (key === null)) throw new SaltError('invalid-argument', `give exactly one of ${names}`);
  const value = key === null ? given : traverse(await context.pillar(), key);
  if (value == null) throw new SaltError('no-contents', `the pillar key "${key}" does not exist`);
  return value;
}

/** What a merge added or replaced, key by key. */
function mergedKeys(before: Dict, after: Dict): Dict {
  const changes: Dict = new Map();
  for (const [key, value] of after) {
    const old = before.get(key);
    if (old === undefined) changes.set(key, dict({ new: value, old: '<_null_>' }));
    else if (!equals(old, value))
      changes.set(key, isDict(old) && isDict(value) ? mergedKeys(old, value) : dict({ new: value, old }));
  }
  return changes;
}

export const serialize = phases({
  async inspect(context, args: FileArgs<'serialize'>) {
    const target = inspectTarget(args.name);
    if (!target.stats && !args.create) return { excuse: `${target.path} does not exist, and create is off` };
    if (args.serializer !== null && args.formatter !== null)
      throw new SaltError('conflicting-arguments', 'give only one of serializer, formatter');
    const format = (args.serializer ?? args.formatter ?? 'yaml').toLowerCase();
    const [serializer, codec] = [await loadSerializer(format), await codecNamed(args.encoding)];
    let data = await givenOrPillar(context, args.dataset, args.dataset_pillar, 'dataset, dataset_pillar');
    const access = { user: args.user, group: args.group, mode: args.mode };
    let merged: Dict | undefined;
    if (args.merge_if_exists && target.stats?.size) {
      const text = codec.decode(readFileSync(target.path)).replace(/^\ufeff/, '');
      const present = serializer.deserialize({ file: target.path, text }, optionsFrom(args.deserializer_opts));
      if (present !== null) data = mergeValues(present, data, { strategy: 'recurse' });
      if (equals(present, data)) return inspectPlacement(target, { access }, args);
      if (args.show_changes && isDict(present) && isDict(data)) merged = mergedKeys(present, data);
    }
    const options = new Map([...dict(DEFAULT_OPTIONS.get(format)), ...optionsFrom(args.serializer_opts)]);
    const content = codec.encode(`${serializer.serialize(data, options)}\n`, args.encoding_errors);
    const placement = await inspectPlacement(target, { access, content }, args);
    return merged ? { ...placement, diff: merged } : placement;
  },
  plan: planUnlessExcused,
  apply: applyPlacement,
});

export const decode = phases({
  async inspect(context, args: FileArgs<'decode'>) {
    const { path, stats } = inspectTarget(args.name);
    const encoded = await givenOrPillar(
      context,
      args.encoded_data,
      args.contents_pillar,
      'encoded_data, contents_pillar',
    );
    const digits = typeof encoded === 'string' ? encoded.replace(/\s/g, '') : '?';
    if (!/^[A-Za-z0-9+/]*={0,2}$/.test(digits) || digits.length % 4 !== 0)
      throw new SaltError('bad-encoding', 'the data is not base64');
    const content = Buffer.from(digits, 'base64');
    const old = stats ? await digestOf({ file: path }, args.checksum) : null;
    return { path, content, changes: { old, new: await digestOf(content, args.checksum) } };
  },
  plan(_args, facts) {
    const { path, changes } = facts;
    if (changes.old === changes.new) return settled(`${path} is already as declared`);
    return pending(facts, `${path} would be written`, changes.old === null ? {} : changes);
  },
  async apply(_context, _args, { path, content, changes }) {
    await writeFileAtomically(path, content);
    return { result: true, comment: `${path} was written`, changes };
  },
});

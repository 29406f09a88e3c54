import { type Dict, isDict, type Logger, SaltError, str, type Value } from '@salt-ts/core/internal';
import { Mirror, readRemote } from '@salt-ts/fileserver/internal';

/** The `ext_pillar` setting: each back end's name, with what is written under it. */
export function externalEntries(opts: Dict): [name: string, settings: Value][] {
  const entries = opts.get('ext_pillar') ?? [];
  if (!Array.isArray(entries) || !entries.every(isDict)) {
    throw new SaltError('bad-config', 'ext_pillar must be a list of "name: settings"');
  }
  return entries.flatMap((entry) => Array.from(entry, ([name, settings]): [string, Value] => [str(name), settings]));
}

export function mirrorsOf(remotes: Value, opts: Dict, log: Logger): Mirror[] {
  return [remotes ?? []].flat().map((entry) => new Mirror(readRemote('git_pillar', entry, opts), opts, log));
}

/** Every remote of git_pillar. */
export function pillarMirrors(opts: Dict, log: Logger): Mirror[] {
  return externalEntries(opts).flatMap(([name, remotes]) => (name === 'git' ? mirrorsOf(remotes, opts, log) : []));
}

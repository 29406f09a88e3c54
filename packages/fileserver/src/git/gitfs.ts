import type { FileClient } from '@salt-ts/catalog/internal';
import { type Dict, type Logger, once, SaltError, str } from '@salt-ts/core/internal';
import type { FileBackend } from '../backends.js';
import { deferredFileClient, layeredFileClient } from '../layered-client.js';
import { mounted } from '../mounted.js';
import { rootsFileClient } from '../roots-client.js';
import { isListed } from '../serving-rules.js';
import { Settings } from '../settings.js';
import { Mirror, type Refs } from './mirror.js';
import { readRemote } from './remote.js';

/** Serves the branches and tags of `gitfs_remotes` as environments. The first remote that has a file wins. */
export function gitfs(opts: Dict, log: Logger): FileBackend {
  const entries = [opts.get('gitfs_remotes') ?? []].flat();
  if (entries.length === 0)
    throw new SaltError('bad-config', 'fileserver_backend has gitfs, but gitfs_remotes is empty');
  const mirrors = entries.map((entry) => new Mirror(readRemote('gitfs', entry, opts), opts, log));
  return {
    client: () => layeredFileClient(mirrors.map((mirror) => remoteFiles(mirror, opts))),
    updates: () => mirrors,
  };
}

/** It stays with the commits that it first saw, whatever is fetched meanwhile. */
function remoteFiles(mirror: Mirror, opts: Dict): FileClient {
  const { settings } = mirror.remote;
  const refs = once(() => mirror.refs());
  const base = settings.text('base') ?? 'master';
  const types = settings.get('ref_types') === undefined ? ['branch', 'tag', 'sha'] : settings.texts('ref_types');
  const mapsRefs = !settings.flag('disable_saltenv_mapping');
  const perEnvironment = environmentSettings(settings, opts);
  const isServed = (saltenv: string): boolean =>
    isListed(saltenv, settings.texts('saltenv_whitelist'), settings.texts('saltenv_blacklist'));
  const named = ({ branch, tag }: Refs): Map<string, string> =>
    new Map([...(types.includes('tag') ? tag : []), ...(types.includes('branch') ? branch : [])]);

  async function environments(): Promise<string[]> {
    const mapped = [...named(await refs()).keys()].filter((ref) => mapsRefs || ref === base);
    const chosen = [...perEnvironment].filter(([, own]) => own.text('ref')).map(([saltenv]) => saltenv);
    return [...new Set([...mapped.map((ref) => (ref === base ? 'base' : ref)), ...chosen])].filter(isServed).sort();
  }

  async function commitOf(saltenv: string): Promise<string | undefined> {
    const commits = named(await refs());
    const mapped = saltenv === 'base' ? base : mapsRefs ? saltenv : undefined;
    const wanted = settings.text('all_saltenvs') ?? perEnvironment.get(saltenv)?.text('ref') ?? mapped;
    if (wanted === undefined) return undefined;
    const commit = commits.get(wanted) ?? (types.includes('sha') ? await mirror.commitNamed(wanted) : undefined);
    return commit ?? commits.get(settings.text('fallback') ?? '');
  }

  return deferredFileClient(environments, async (saltenv) => {
    const commit = isServed(saltenv) ? await commitOf(saltenv) : undefined;
    if (commit === undefined) return layeredFileClient([]);
    const own = perEnvironment.get(saltenv) ?? settings;
    const folder = await mirror.folderOf(commit, own.text('root'));
    return mounted(own.text('mountpoint') ?? '', rootsFileClient(new Map([[saltenv, [folder]]]), opts));
  });
}

/** A remote's `saltenv` comes before `gitfs_saltenv`, and that before the remote's own root and mountpoint. */
function environmentSettings(remote: Settings, opts: Dict): Map<string, Settings> {
  const found = new Map<string, Settings>();
  for (const written of [opts.get('gitfs_saltenv'), remote.own.get('saltenv')]) {
    for (const [key, value] of new Settings('gitfs_saltenv', written).own) {
      const below = found.get(str(key)) ?? remote;
      const owner = `the gitfs environment "${str(key)}"`;
      found.set(str(key), new Settings(owner, value, ['ref', 'root', 'mountpoint'], (name) => below.get(name)));
    }
  }
  return found;
}

import { existsSync, readdirSync } from 'node:fs';
import { join, posix } from 'node:path';
import type { FileClient } from '@salt-ts/catalog/internal';
import type { Config } from '@salt-ts/config/internal';
import { dict } from '@salt-ts/core/internal';
import { isListed, layeredFileClient, mounted, rootsFileClient } from '@salt-ts/fileserver/internal';

/** The folder that holds what a minion has uploaded. */
export function uploadsOf(config: Config, id: string): string {
  return join(config.text('cachedir'), 'minions', id, 'files');
}

/** Serves each minion's uploads under `<minionfs_mountpoint>/<id>/`. */
export function minionFiles(config: Config): FileClient {
  const saltenv = config.text('minionfs_env');
  const mountpoint = (config.optionalText('minionfs_mountpoint') ?? '').replace(/^salt:\/\/\/*/, '');
  const folder = join(config.text('cachedir'), 'minions');
  const [allowed, barred] = [config.texts('minionfs_whitelist'), config.texts('minionfs_blacklist')];
  // An id such as `_modules` would put its uploads where every minion takes code from.
  const isServed = (id: string): boolean => !id.startsWith('_') && isListed(id, allowed, barred);
  const opts = dict({ fileserver_followsymlinks: false, fileserver_ignoresymlinks: true });
  const layers = (existsSync(folder) ? readdirSync(folder) : [])
    .filter((id) => isServed(id) && existsSync(uploadsOf(config, id)))
    .map((id) =>
      mounted(posix.join(mountpoint, id), rootsFileClient(new Map([[saltenv, [uploadsOf(config, id)]]]), opts)),
    );
  return { ...layeredFileClient(layers), environments: async () => [saltenv] };
}

import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { Logger } from '@salt-ts/core/internal';
import type { Config } from './config.js';

/** Whoever can write a daemon's config can run anything as the daemon. Call this once it has become its `user`. */
export function warnOfLooseConfig(config: Config, log: Logger): void {
  const main = config.text('conf_file');
  const included = `${main}.d`;
  for (const path of [config.text('config_dir'), main, included, ...configFilesIn(included)]) {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats) continue;
    const isForeign = stats.uid !== 0 && stats.uid !== process.geteuid?.();
    const who = stats.mode & 0o002 ? 'any user' : isForeign && `the user ${stats.uid}`;
    if (who) log.warning(`${who} can change ${path}, and so run commands as this daemon`);
  }
}

function configFilesIn(folder: string): string[] {
  try {
    return readdirSync(folder).flatMap((name) => (name.endsWith('.conf') ? join(folder, name) : []));
  } catch {
    return [];
  }
}

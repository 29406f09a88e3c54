import { join } from 'node:path';
import { type Config, readConfigFile } from '@salt-ts/config/internal';
import { type Dict, isDict, SaltError } from '@salt-ts/core/internal';

/** The roster's path, with the host of each id in it. Logins and passwords are left out. */
export function rosterHosts(config: Config): Dict {
  const path = config.optionalText('roster_file') ?? join(config.text('config_dir'), 'roster');
  const roster = readConfigFile(path);
  if (!roster)
    throw new SaltError('no-roster', `there is no roster at ${path}`, { help: 'create it, or set roster_file' });
  const hosts = Array.from(
    roster.settings,
    ([id, entry]) => [id, isDict(entry) ? (entry.get('host') ?? id) : entry] as const,
  );
  return new Map([[path, new Map(hosts)]]);
}

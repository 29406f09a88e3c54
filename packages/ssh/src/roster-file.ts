import { existsSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { renderData } from '@salt-ts/catalog/internal';
import type { Config } from '@salt-ts/config/internal';
import { contextOnMaster } from '@salt-ts/control-plane/internal';
import { decodeSource, type Dict, dict, isDict, type Logger, SaltError, type Value } from '@salt-ts/core/internal';

interface RosterFile extends Pick<Awaited<ReturnType<typeof renderData>>, 'locate'> {
  readonly file: string;
  readonly roster: Dict;
}

/** The roster, rendered like an SLS. One that `mayBeMissing` reads as empty. */
export async function renderRoster(config: Config, log: Logger, mayBeMissing = false): Promise<RosterFile> {
  const file = resolve(config.optionalText('roster_file') ?? join(config.text('config_dir'), 'roster'));
  if (!existsSync(file) && !mayBeMissing) {
    throw new SaltError('no-roster', `there is no roster at ${file}`, {
      help: 'create it, or name one with roster_file or salt-ssh --roster-file',
    });
  }
  const source = decodeSource(file, existsSync(file) ? readFileSync(file) : new Uint8Array());
  const rendered = await renderData(contextOnMaster(config.opts, log), source, { saltenv: 'base' });
  const roster = rendered.data ?? dict();
  if (isDict(roster)) return { file, roster, locate: rendered.locate };
  throw new SaltError('bad-roster', 'a roster must map ids to hosts', { span: rendered.locate([]) });
}

export const addressIn = (entry: Value): Value | undefined => (isDict(entry) ? entry.get('host') : entry);

/** The roster's path, with the host of each id in it. Logins and passwords are left out. */
export async function rosterHosts(config: Config, log: Logger): Promise<Dict> {
  const { file, roster } = await renderRoster(config, log);
  return new Map([[file, new Map(Array.from(roster, ([id, entry]) => [id, addressIn(entry) ?? id]))]]);
}

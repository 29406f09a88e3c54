import { readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { compileRegex, decodeSource, matchGlob, messageOf } from '@salt-ts/core/internal';
import type { Services } from '../services.js';

export type AutomaticVerdict = 'accept' | 'reject' | undefined;

/** What the master's settings decide about a new key, with no operator. */
export async function automaticVerdict(services: Services, id: string): Promise<AutomaticVerdict> {
  if (await isListed(services, 'autoreject_file', id)) return 'reject';
  const accepts = services.config.flag('auto_accept') || (await isListed(services, 'autosign_file', id));
  return accepts || takeInvitation(services, id) ? 'accept' : undefined;
}

/** Each line is an id, a glob or a regular expression. The file is read afresh each time. */
async function isListed(services: Services, setting: string, id: string): Promise<boolean> {
  const lines = readPatterns(services, setting);
  if (lines.some((line) => line === id || matchGlob(line, id))) return true;
  const subjects = [{ id, grains: new Map(), pillar: new Map() }];
  for (const expression of lines.map((line) => `(?:${line})\\Z`).filter(isRegex)) {
    const matched = await services.workers.run('autosign', 'match', {
      expression,
      type: 'pcre',
      delimiter: ':',
      subjects,
    });
    if (matched.length > 0) return true;
  }
  return false;
}

function isRegex(pattern: string): boolean {
  try {
    return Boolean(compileRegex(pattern));
  } catch {
    return false;
  }
}

function readPatterns({ config, log }: Services, setting: string): string[] {
  const path = config.optionalText(setting);
  if (path === undefined) return [];
  try {
    const othersMayWrite = config.flag('permissive_pki_access') ? 0o002 : 0o022;
    if (statSync(path).mode & othersMayWrite) throw new Error('other users may write to it');
    const lines = decodeSource(path, readFileSync(path))
      .text.split('\n')
      .map((line) => line.trim());
    return lines.filter((line) => line !== '' && !line.startsWith('#'));
  } catch (error) {
    log.warning(`${setting} ${path} is ignored: ${messageOf(error)}`);
    return [];
  }
}

/** A file in `minions_autosign` admits the id of its name once, within `autosign_timeout` minutes. */
function takeInvitation({ config }: Services, id: string): boolean {
  const path = join(config.text('pki_dir'), 'minions_autosign', id);
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isFile()) return false;
  rmSync(path);
  const minutes = config.number('autosign_timeout');
  return minutes <= 0 || Date.now() - stats.mtimeMs < minutes * 60_000;
}

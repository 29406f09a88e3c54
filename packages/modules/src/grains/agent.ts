import { type Dict, SALT_VERSION, str, VERSION } from '@salt-ts/core/internal';
import { createHash } from 'node:crypto';
import { delimiter, dirname } from 'node:path';
import type { SystemFiles } from '../host/system-files.js';
import { zoneAbbreviation } from '../host/zone-name.js';
import type { GrainSet } from './types.js';

/** The Python whose semantics templates get. Formulas branch on it, as they do on `saltversion`. */
const PYTHON_VERSION = [3, 11, 0, 'final', 0];

/** The grains that describe this process and its configuration. */
export function agentGrains(files: SystemFiles, opts: Dict): GrainSet {
  const { PATH = '', SHELL = '/bin/sh' } = process.env;
  const [uid, gid] = [process.geteuid?.(), process.getegid?.()];
  const nameIn = (path: string, id: number | undefined): string =>
    new RegExp(`^([^:\\n]+):[^:\\n]*:${id}:`, 'm').exec(files.text(path) ?? '')?.[1] ?? String(id);
  const id = str(opts.get('id') ?? '');
  return {
    id,
    master: opts.get('master') ?? '',
    append_domain: opts.get('append_domain') ?? undefined,
    server_id: createHash('sha256').update(id).digest().readUInt32BE(28) % 2 ** 31,
    saltversion: SALT_VERSION,
    saltversioninfo: SALT_VERSION.split('.').map(Number),
    salt_ts_version: VERSION,
    package: null,
    saltpath: dirname(process.argv[1] ?? process.execPath),
    pythonversion: [...PYTHON_VERSION],
    pythonexecutable: '/usr/bin/python3',
    locale_info: localeGrain(files),
    cwd: workingFolder(),
    path: PATH,
    systempath: PATH.split(delimiter),
    shell: SHELL,
    username: nameIn('/etc/passwd', uid),
    groupname: nameIn('/etc/group', gid),
    uid,
    gid,
    pid: process.pid,
  };
}

function workingFolder(): string | undefined {
  try {
    return process.cwd();
  } catch {
    // The folder was removed under us.
    return undefined;
  }
}

function localeGrain(files: SystemFiles): GrainSet {
  const { LC_ALL, LC_CTYPE, LANG } = process.env;
  const [language = '', encoding = 'UTF-8'] = (LC_ALL || LC_CTYPE || LANG || 'C').split(/[.@]/);
  return {
    defaultlanguage: language === 'C' || language === 'POSIX' ? 'en_US' : language,
    defaultencoding: encoding.replace(/^utf-?8$/i, 'UTF-8'),
    detectedencoding: 'utf-8',
    timezone: zoneAbbreviation(files),
  };
}

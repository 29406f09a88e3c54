import { readApiSettings } from '@salt-ts/api/internal';
import { Config } from '@salt-ts/config/internal';
import { findBackEnd, Policy } from '@salt-ts/control-plane/internal';
import { diagnosticsOf, loggerFrom, str } from '@salt-ts/core/internal';
import { fileBackend, GITFS, MINIONFS, readRemote } from '@salt-ts/fileserver/internal';
import { checkOutputter } from '@salt-ts/output/internal';
import { EXTERNAL_PILLARS, externalEntries } from '@salt-ts/pillar/internal';
import { findSender } from '@salt-ts/returners/internal';
import type { Findings, Where } from '../findings.js';
import type { Names } from '../names.js';
import type { Daemon } from './daemon.js';

interface Check {
  readonly daemon: Daemon;
  readonly config: Config;
  readonly findings: Findings;
  readonly names: Names;
}

const SILENT = loggerFrom(() => {});
const RETURNER_SETTINGS = {
  master: ['event_return', 'master_job_cache', 'ext_job_cache', 'multi_returner', 'schedule_returner'],
  minion: ['return', 'ext_job_cache', 'multi_returner', 'schedule_returner'],
};

/** Judges the settings whose values name other parts, with the readers that the daemons use. */
export async function checkBackEnds(daemon: Daemon, findings: Findings, names: Names): Promise<void> {
  const { config, role, written } = daemon;
  if (!config) return;
  const checks: Record<string, (check: Check, key: string) => unknown> = {
    fileserver_backend: fileServers,
    ext_pillar: externalPillars,
    renderer: (_, key) => names.useRenderers(config.text(key), daemon.locate(key)),
    decrypt_pillar_default: (_, key) => names.useRenderers(config.text(key), daemon.locate(key)),
    output: outputter,
    log_file: logFile,
    ...Object.fromEntries(RETURNER_SETTINGS[role].map((key) => [key, returners])),
    ...(role === 'master'
      ? { external_auth: logins, publisher_acl: policy, publisher_acl_blacklist: policy, rest_cherrypy: api }
      : { master_type: masterType, startup_states: (_, key) => config.choice(key, ['highstate', 'sls', 'top']) }),
  };
  for (const [key, check] of Object.entries(checks)) {
    if (!written.has(key) || !config.flag(key)) continue;
    await findings.attempt('setting', key, daemon.locate(key), () => check({ daemon, config, findings, names }, key));
  }
}

async function fileServers({ daemon, config, findings, names }: Check, key: string): Promise<void> {
  for (const name of config.texts(key)) {
    const isGit = GITFS.has(name);
    const help = 'serve a checkout through file_roots, or write a plug-in';
    const exists = isGit || name === 'roots' || MINIONFS.has(name);
    names.useIf(exists, 'back-end', `${key}:${name}`, daemon.locate(key, name), help);
    if (!isGit) continue;
    const where = daemon.locate('gitfs_remotes') ?? daemon.locate(key, name);
    await findings.attempt('setting', 'gitfs_remotes', where, () => fileBackend(name, config.opts, SILENT).client());
  }
}

async function externalPillars({ daemon, config, findings, names }: Check, key: string): Promise<void> {
  for (const [name, settings] of externalEntries(config.opts)) {
    const where = daemon.locate(key, name);
    const help = `there are ${[...EXTERNAL_PILLARS.keys()].join(', ')}, and a plug-in can add one`;
    names.useIf(EXTERNAL_PILLARS.has(name), 'back-end', `${key}:${name}`, where, help);
    for (const remote of name === 'git' ? [settings ?? []].flat() : []) {
      await findings.attempt('setting', key, where, () => readRemote('git_pillar', remote, config.opts));
    }
  }
}

async function returners({ daemon, config, names }: Check, key: string): Promise<void> {
  for (const written of config.texts(key)) {
    for (const name of written.split(',').map((one) => one.trim())) {
      if (name === 'local_cache' || name === 'multi_returner') continue;
      await useReturner(
        config,
        names,
        name,
        daemon.locate(key, written),
        key === 'event_return' ? 'events' : 'results',
      );
    }
  }
}

export async function useReturner(
  { opts }: Config,
  names: Names,
  name: string,
  where: Where,
  kind: 'events' | 'results' = 'results',
): Promise<void> {
  try {
    await findSender(opts, name, kind);
    names.useIf(true, 'back-end', `returner:${name}`, where);
  } catch (error) {
    for (const one of diagnosticsOf(error)) names.lackAs('back-end', `returner:${name}`, one, where);
  }
}

async function logins(check: Check, key: string): Promise<void> {
  const { daemon, config, names } = check;
  for (const name of [...config.dict(key).keys()].map(str)) {
    const exists = (await findBackEnd(config, SILENT, name)) !== undefined;
    const help = 'there are file, ldap and pam, and a plug-in can add one';
    names.useIf(exists, 'back-end', `${key}:${name}`, daemon.locate(key, name), help);
  }
  policy(check, key);
}

/** The policy reads all three settings at once, so each is put to it alone. */
function policy({ config }: Check, key: string): Policy {
  const only = new Map([[key, config.opts.get(key) ?? null]]);
  return new Policy(new Config(only));
}

function api({ daemon, config, findings }: Check, key: string): void {
  const log = loggerFrom((_level, warning) => {
    const name = /"(.*)"/.exec(warning)?.[1] ?? key;
    const where = daemon.locate(key, name.slice(key.length + 1));
    findings.add('unsupported', { kind: 'setting', name, message: 'it has no effect' }, where);
  });
  readApiSettings(config, log);
}

function outputter({ daemon, config, names }: Check, key: string): void {
  const name = config.text(key);
  const help = checkOutputter(name)?.diagnostics[0]?.help;
  names.useIf(help === undefined, 'back-end', `${key}:${name}`, daemon.locate(key), help);
}

function logFile({ daemon, config, findings }: Check, name: string): void {
  if (!config.text(name).includes('://')) return;
  const help = 'give a path; under systemd the log reaches the journal too';
  findings.add(
    'unsupported',
    { kind: 'setting', name, message: 'there is no logging to syslog', help },
    daemon.locate(name),
  );
}

function masterType({ daemon, config, findings }: Check, name: string): void {
  if (['str', 'failover', 'disable'].includes(config.text(name))) return;
  const note = { kind: 'setting', name, message: 'the minion does not start with this value' } as const;
  findings.add('unsupported', { ...note, help: 'use str, failover or disable' }, daemon.locate(name));
}

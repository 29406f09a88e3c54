import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { SaltError } from '@salt-ts/core/internal';
import { checkBackEnds } from './config/back-ends.js';
import { type Daemon, readDaemon, rolesIn } from './config/daemon.js';
import { checkRoster } from './config/roster.js';
import { checkRoutines } from './config/routines.js';
import { checkSettings } from './config/settings.js';
import { Findings } from './findings.js';
import { checkHost } from './host/host.js';
import { Names } from './names.js';
import type { Report } from './report.js';
import { findTrees } from './tree/roots.js';
import { checkTree } from './tree/tree.js';

export const PARTS = ['config', 'trees', 'host'] as const;

export interface ExamineOptions {
  /** Defaults to `$SALT_CONFIG_DIR`, then /etc/salt. With roots and without this, no config is read. */
  configDir?: string | undefined;
  /** Defaults to each that has a config in the folder. */
  role?: 'master' | 'minion' | undefined;
  /** Defaults to all three. Only `host` opens a socket, and only to addresses that the config names. */
  parts?: readonly (typeof PARTS)[number][] | undefined;
  /** More folders for the environment `base`, such as checkouts of what gitfs serves. */
  fileRoots?: readonly string[] | undefined;
  pillarRoots?: readonly string[] | undefined;
  /** Seconds to wait for each address. The default is 5. */
  timeout?: number | undefined;
}

/** Judges a Salt installation. It writes nothing, and runs no Python or plug-in. Only bad options reject. */
export async function examine(options: ExamineOptions = {}): Promise<Report> {
  const { parts = PARTS, timeout = 5 } = options;
  if (!(timeout > 0 && timeout <= 3600)) throw new SaltError('usage', 'the timeout must be over 0 and at most 3600 s');
  const extra = { file: (options.fileRoots ?? []).map(folder), pillar: (options.pillarRoots ?? []).map(folder) };
  const findings = new Findings();
  const onlyTrees = options.configDir === undefined && !options.role && extra.file.length + extra.pillar.length > 0;
  const daemons = onlyTrees ? [] : await readDaemons(options, findings);
  const trees = await findTrees(daemons, extra, parts.includes('trees') ? findings : new Findings());

  for (const daemon of parts.includes('config') ? daemons : []) {
    const tree = trees.find(({ owners }) => owners.includes(daemon));
    const names = new Names(findings, tree?.files, daemon.hasPlugins);
    checkSettings(daemon, findings);
    await checkBackEnds(daemon, findings, names);
    await checkRoutines(daemon, findings, names);
    if (daemon.role === 'master') await checkRoster(daemon, findings);
  }
  for (const tree of parts.includes('trees') ? trees : []) await checkTree(tree, findings);
  if (parts.includes('host')) await checkHost(daemons, findings, timeout * 1000);
  return findings.report();
}

async function readDaemons({ configDir, role }: ExamineOptions, findings: Findings): Promise<Daemon[]> {
  const where = folder(configDir ?? process.env['SALT_CONFIG_DIR'] ?? '/etc/salt');
  const roles = rolesIn(where).filter((one) => one === (role ?? one));
  if (roles.length === 0) {
    throw new SaltError('usage', `${where} holds no config of a ${role ?? 'master or minion'}`, {
      help: 'name the config folder with -c, or a tree with --file-root',
    });
  }
  const daemons: Daemon[] = [];
  for (const one of roles) daemons.push(...[(await readDaemon(one, where, findings)) ?? []].flat());
  return daemons;
}

function folder(given: string): string {
  const path = resolve(given);
  try {
    if (statSync(path).isDirectory()) return path;
  } catch {
    // Whatever the cause, there is nothing to read.
  }
  throw new SaltError('usage', `there is no folder ${path}`);
}

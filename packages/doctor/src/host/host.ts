import { type Config, findProgram, runProgram, warnOfLooseConfig } from '@salt-ts/config/internal';
import { isDict, loggerFrom } from '@salt-ts/core/internal';
import { GITFS } from '@salt-ts/fileserver/internal';
import type { Daemon } from '../config/daemon.js';
import type { Findings } from '../findings.js';
import { checkClock } from './clock.js';
import { checkKeys } from './keys.js';
import { checkMasters } from './masters.js';
import { checkPorts } from './ports.js';

export interface HostCheck {
  readonly daemon: Daemon;
  readonly config: Config;
  readonly findings: Findings;
  readonly timeoutMs: number;
}

/** Checks this machine for each daemon, whether that is Salt's, ours or not running. */
export async function checkHost(daemons: readonly Daemon[], findings: Findings, timeoutMs: number): Promise<void> {
  for (const daemon of daemons) {
    const { config, role } = daemon;
    if (!config) continue;
    const check = { daemon, config, findings, timeoutMs };
    for (const part of [checkFiles, checkGit, role === 'master' ? checkPorts : checkMasters]) {
      await findings.attempt('file', role, config.text('conf_file'), () => part(check));
    }
  }
  if (daemons.length > 0) await checkClock(findings, timeoutMs);
}

async function checkFiles(check: HostCheck): Promise<void> {
  const { config, findings } = check;
  const log = loggerFrom((_level, message) => findings.add('warning', { kind: 'permission', name: 'config', message }));
  warnOfLooseConfig(config, log);
  checkKeys(check, await userId(check));
}

async function userId({ daemon, config, findings, timeoutMs }: HostCheck): Promise<number | undefined> {
  const user = config.text('user');
  if (user === 'root') return 0;
  if (!findProgram('getent')) return undefined;
  const { stdout } = await runProgram(['getent', 'passwd', '--', user], { timeout: timeoutMs / 1000 });
  const uid = stdout.split(':')[2];
  if (uid !== undefined) return Number(uid);
  findings.add(
    'broken',
    { kind: 'permission', name: 'user', message: `there is no user ${user}` },
    daemon.locate('user'),
  );
  return undefined;
}

/** Salt may have used a Python library, on a machine that has no git. */
function checkGit({ daemon, config, findings }: HostCheck): void {
  const hasGitPillar = [config.opts.get('ext_pillar') ?? []].flat().some((one) => isDict(one) && one.has('git'));
  const hasGitfs = config.texts('fileserver_backend').some((name) => GITFS.has(name));
  if (!hasGitfs && !hasGitPillar) return;
  const path = findProgram('git');
  const message = path ? `it is ${path}` : 'gitfs and git_pillar need it, and it is not installed';
  const where = hasGitfs ? daemon.locate('fileserver_backend') : daemon.locate('ext_pillar', 'git');
  findings.add(path ? 'works' : 'broken', { kind: 'program', name: 'git', message }, where);
}

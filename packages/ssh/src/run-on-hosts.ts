import { text } from 'node:stream/consumers';
import type { Config } from '@salt-ts/config/internal';
import { serveWithoutDaemon } from '@salt-ts/control-plane/internal';
import { type Dict, dict, formatError, type Logger, SaltError, type Value } from '@salt-ts/core/internal';
import { type JobOrder, REQUESTS, sessionOverPipes } from '@salt-ts/transport/internal';
import { startAgent } from './connect.js';
import { openingCommand, SUDO_PROMPT } from './host-script.js';
import { type Ended, endOf, startSsh } from './openssh.js';
import type { Host } from './roster.js';
import { type AgentCode, Runtimes } from './runtime.js';

export interface HostResult {
  readonly id: string;
  readonly value: Value;
  readonly retcode: number;
  readonly out?: string | undefined;
}

export type HostWork = (host: Host) => Promise<Omit<HostResult, 'id'>>;

/** Does the work on at most `ssh_max_procs` hosts at once. A host that fails or hangs holds up only its own turn. */
export async function onEachHost(
  config: Config,
  hosts: readonly Host[],
  work: HostWork,
  report: (result: HostResult) => Promise<void>,
): Promise<void> {
  const waiting = hosts.values();
  const lane = async (): Promise<void> => {
    for (const host of waiting) {
      const result = await work(host).catch((error: unknown) => ({
        value: `ERROR: ${formatError(error)}`,
        retcode: 1,
      }));
      await report({ id: host.id, ...result });
    }
  };
  await Promise.all(Array.from({ length: Math.min(hosts.length, Math.max(1, config.number('ssh_max_procs'))) }, lane));
}

/** Runs a command line in each host's login shell. Nothing is put on the host. */
export function rawCommand(config: Config, command: string, stdin = ''): HostWork {
  return async (host) => {
    const ssh = startSsh(config, host, command);
    ssh.stdin.end(stdin);
    const [stdout, { code, stderr }] = await Promise.all([text(ssh.stdout), endOf(ssh)]);
    return { value: dict({ retcode: code, stderr, stdout }), retcode: code };
  };
}

/** Runs a job with the minion's own code, serving its files and pillar over the same connection. */
export function agentJob(config: Config, log: Logger, agent: AgentCode, order: JobOrder): HostWork {
  const runtimes = new Runtimes(config, agent);
  const serve = serveWithoutDaemon(config, log);
  return async (host) => {
    const ssh = startSsh(config, host, openingCommand(host));
    const ended = endOf(ssh);
    try {
      if (!(await startAgent(ssh, host, config, runtimes))) return connectionFailure(await ended);
      const session = sessionOverPipes(ssh.stdout, ssh.stdin);
      // The id is the roster's, whatever the host says, so a host gets no pillar but its own.
      session.onRequest((name, body) => serve(host.id, name, body));
      const reply = await session
        .request('run', { order, settings: settingsFor(config, host) })
        .catch((error: unknown) => {
          if (session.isOpen) throw error;
        });
      if (reply === undefined) return connectionFailure(await ended);
      const result = REQUESTS['job.return'].body(reply, 'the return');
      return { value: result.return, retcode: result.retcode, out: result.out };
    } catch (error) {
      ssh.kill();
      const said = (await ended).stderr.trim();
      throw said ? new SaltError('ssh-setup', `${formatError(error)}\n${said}`) : error;
    } finally {
      ssh.stdin.end();
      // The host may still have its folder to wipe.
      const impatience = setTimeout(() => ssh.kill(), 10_000);
      const { stderr } = await ended.finally(() => clearTimeout(impatience));
      if (stderr.trim()) log.info(`${host.id}: ${stderr.trim()}`);
    }
  };
}

function settingsFor(config: Config, { id, minion_opts, grains }: Host): Dict {
  const settings = new Map([...config.dict('ssh_minion_opts'), ...minion_opts]);
  if (grains.size > 0)
    settings.set(
      'grains',
      new Map([...(settings.get('grains') instanceof Map ? (settings.get('grains') as Dict) : []), ...grains]),
    );
  return settings.set('id', id);
}

function connectionFailure({ code, stderr }: Ended): Omit<HostResult, 'id'> {
  const said = stderr.replaceAll(SUDO_PROMPT, '').trim() || `the connection ended with status ${code}`;
  const hint = /Host key verification failed/.test(said)
    ? '\nIf this host is new and you trust the network, -i accepts its key.'
    : '';
  return { value: `ERROR: ${said}${hint}`, retcode: code || 1 };
}

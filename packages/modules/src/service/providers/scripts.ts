import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, mkdtempSync, openSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { SaltError } from '@salt-ts/core/internal';
import { splitLines } from '../../host/line-file.js';
import { operand } from '../../host/operands.js';
import { findProgram, runProgram } from '../../host/run.js';
import { systemFiles } from '../../host/system-files.js';
import type { ServiceManager, ServiceOptions, Status } from '../manager.js';

const NOT_SERVICES = new Set(['README', 'skeleton', 'rc', 'rcS', 'functions', 'functions.sh']);

export function scriptName(name: string): string {
  if (name.includes('/')) throw new SaltError('bad-name', `"${name}" is no service: a name cannot hold "/"`);
  return operand('service', name);
}

export function listScripts(): string[] {
  return systemFiles
    .list('/etc/init.d')
    .filter((name) => !NOT_SERVICES.has(name) && findProgram(`/etc/init.d/${name}`))
    .sort();
}

/** A daemon may keep the output of its script open for ever, so that goes to a file rather than a pipe. */
export async function runScript([name = '', ...args]: readonly string[]): Promise<void> {
  const program = findProgram(name);
  if (!program) throw new SaltError('cannot-run', `${name} is not installed`);
  const folder = mkdtempSync(join(tmpdir(), 'salt-ts-service-'));
  const output = openSync(join(folder, 'output'), 'a');
  try {
    const [code] = await once(
      spawn(program, args, { cwd: '/', detached: true, stdio: ['ignore', output, output] }),
      'exit',
    );
    if (code === 0) return;
    const said = readFileSync(join(folder, 'output'), 'utf8').trim();
    throw new SaltError('program-failed', `${[name, ...args].join(' ')} exited with ${code}: ${said}`);
  } finally {
    closeSync(output);
    rmSync(folder, { recursive: true });
  }
}

/** By the script's own `status`, or by looking for a process. */
export async function scriptStatus(name: string, query: readonly string[], { sig }: ServiceOptions): Promise<Status> {
  const exists = findProgram(`/etc/init.d/${scriptName(name)}`) !== undefined;
  if (sig === undefined) return { exists, running: exists && (await runProgram(query)).code === 0 };
  const pids = splitLines((await runProgram(['pgrep', '-f', '--', sig])).stdout).map(Number);
  return { exists, running: pids.some((pid) => pid !== process.pid && pid !== process.ppid) };
}

/** Lists init scripts by asking about each in turn. */
export async function filterScripts(
  manager: ServiceManager,
  which: Parameters<ServiceManager['list']>[0],
): Promise<string[]> {
  if (which === 'all') return listScripts();
  const chosen = [];
  for (const name of listScripts()) {
    const fits =
      which === 'running'
        ? (await manager.status(name, {})).running
        : (await manager.isEnabled(name, {})) === (which === 'enabled');
    if (fits) chosen.push(name);
  }
  return chosen;
}

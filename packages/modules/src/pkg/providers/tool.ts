import { setTimeout as sleep } from 'node:timers/promises';
import { SaltError, str } from '@salt-ts/core/internal';
import { redactUrl } from '../../host/http-client.js';
import { findProgram, runProgram, type RunResult } from '../../host/run.js';
import type { Options, Request } from '../manager.js';

const LOCK_WAIT_MS = 600_000;
const LOCK_POLL_MS = 2000;

export interface ToolRules {
  readonly env?: Readonly<Record<string, string>>;
  /** Whether a result other than exit code 0 is still an answer. */
  readonly accepts?: (result: RunResult) => boolean;
  /** What the tool says when another process has its lock, if it does not wait by itself. */
  readonly busy?: RegExp;
  /** Whether it changes packages, and so must survive a restart of the minion. */
  readonly transaction?: boolean;
}

/** systemd kills all of a unit's processes when it stops, as the minion's does while its own package is upgraded. */
function outsideOurUnit(argv: readonly string[]): readonly string[] {
  const inUnit = process.env['INVOCATION_ID'] !== undefined && process.getuid?.() === 0 && findProgram('systemd-run');
  return inUnit ? ['systemd-run', '--scope', '--quiet', '--', ...argv] : argv;
}

/** Runs a package tool, waiting for its lock, and gives its output. */
export async function runTool(argv: readonly string[], rules: ToolRules = {}, options: Options = {}): Promise<string> {
  const env = {
    ...rules.env,
    ...Object.fromEntries(Array.from(options.env ?? [], ([key, value]) => [str(key), str(value)])),
  };
  for (const deadline = Date.now() + LOCK_WAIT_MS; ; await sleep(LOCK_POLL_MS)) {
    const result = await runProgram(rules.transaction ? outsideOurUnit(argv) : argv, { env });
    if (result.code === 0 || rules.accepts?.(result)) return result.stdout;
    if (rules.busy?.test(result.stderr) && Date.now() < deadline) continue;
    // Maintainer scripts explain their failures on standard output.
    const said = [...result.stdout.trim().split('\n').slice(-15), result.stderr.trim()].join('\n').trim();
    throw new SaltError('program-failed', `${argv[0]} exited with ${result.code}:\n${redactUrl(said)}`);
  }
}

export function exitsWith(...codes: number[]): ToolRules {
  return { accepts: ({ code }) => codes.includes(code) };
}

/** `name=version`, as apt, zypper, pacman and apk all write it. */
export function nameEqualsVersion({ name, version }: Request): string {
  return version === undefined ? name : `${name}=${version}`;
}

export function hasAction(requests: readonly Request[], action: Request['action']): boolean {
  return requests.some((request) => request.action === action);
}

export function repositoryOf(options: Options): string | undefined {
  return (options.fromrepo ?? options.repo) || undefined;
}

export function downloadsOnly(options: Options): boolean {
  return Boolean(options.downloadonly || options.download_only);
}

import { readlinkSync } from 'node:fs';
import { errorCode } from '@salt-ts/core/internal';
import { readLines } from '../host/line-file.js';
import { operand } from '../host/operands.js';
import { findProgram, mustRun, runProgram } from '../host/run.js';

export interface LinkGroup {
  readonly automatic: boolean;
  readonly choices: readonly string[];
  readonly current: string | undefined;
}

function command(action: string, operands: readonly string[]): string[] {
  const program = findProgram('update-alternatives') ? 'update-alternatives' : 'alternatives';
  return [program, `--${action}`, ...operands.map((one) => operand('link or path', one))];
}

export async function updateAlternatives(action: string, ...operands: string[]): Promise<string> {
  return (await mustRun(command(action, operands))).trim();
}

export async function register(args: { name: string; link: string; path: string; priority: number }): Promise<string> {
  return (await mustRun([...command('install', [args.link, args.name, args.path]), String(args.priority)])).trim();
}

export function currentChoice(name: string): string | undefined {
  try {
    return readlinkSync(`/etc/alternatives/${name}`);
  } catch (error) {
    if (errorCode(error) === 'ENOENT' || errorCode(error) === 'EINVAL') return undefined;
    throw error;
  }
}

/** The second line of the group's record, in both Debian's and Red Hat's format. */
export function genericPath(name: string): string | undefined {
  return ['/var/lib/dpkg/alternatives', '/var/lib/alternatives']
    .map((folder) => readLines(`${folder}/${name}`)[1])
    .find(Boolean);
}

/** From `--display`, the one query that both Debian's and Red Hat's tool answer. */
export function parseDisplay(text: string): Omit<LinkGroup, 'current'> {
  return {
    automatic: /^.* - (auto mode|status is auto)/.test(text),
    choices: Array.from(text.matchAll(/^(\/.*) - (?:family \S+ )?priority -?\d+/gm), ([, path = '']) => path),
  };
}

export async function readLinkGroup(name: string): Promise<LinkGroup | undefined> {
  const { code, stdout } = await runProgram(command('display', [name]));
  return code === 0 ? { ...parseDisplay(stdout), current: currentChoice(name) } : undefined;
}

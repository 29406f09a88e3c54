import { existsSync, writeFileSync } from 'node:fs';
import { SaltError } from '@salt-ts/core/internal';
import { readLines, writeLines } from '../host/line-file.js';
import { singleLine } from '../host/operands.js';
import { explainSystemError } from '../host/system-error.js';
import { systemFiles } from '../host/system-files.js';

/** What Salt starts a new file with. */
const HEADER = ['#', '# Kernel sysctl configuration', '#'];

export interface Setting {
  readonly name: string;
  readonly value: string;
  readonly config: string | undefined;
}

export function defaultConfig(): string {
  return existsSync('/run/systemd/system') ? '/etc/sysctl.d/99-salt.conf' : '/etc/sysctl.conf';
}

/** sysctl.d(5): where the first separator is a dot, dots and slashes change places. */
export function parameterPath(name: string): string {
  const path = /^[^/]*\./.test(name) ? name.replace(/[./]/g, (char) => (char === '.' ? '/' : '.')) : name;
  if (path.split('/').every((part) => /^\w[\w.:@-]*$/.test(part))) return `/proc/sys/${path}`;
  throw new SaltError('bad-name', `"${name}" is not the name of a kernel parameter`);
}

/** The kernel puts tabs between the parts of a value. */
function isSameValue(a: string | undefined, b: string): boolean {
  return a?.trim().split(/\s+/).join(' ') === b.trim().split(/\s+/).join(' ');
}

export function readParameter(name: string): string | undefined {
  return systemFiles.text(parameterPath(name));
}

export function assignParameter(name: string, value: string): void {
  const path = parameterPath(name);
  if (!existsSync(path)) throw new SaltError('unknown-parameter', `the kernel has no parameter ${name}`);
  try {
    writeFileSync(path, `${value}\n`);
  } catch (error) {
    throw new SaltError('write-failed', `cannot set ${name} to ${value}: ${explainSystemError(error)}`);
  }
}

function parseLine(line: string): [string, string] | undefined {
  const [, name, value = ''] = /^\s*-?([^#;\s=][^\s=]*)\s*=(.*)$/s.exec(line) ?? [];
  return name === undefined ? undefined : [name, value.trim()];
}

export function parseSettings(lines: readonly string[]): Map<string, string> {
  return new Map(lines.map(parseLine).filter((pair) => pair !== undefined));
}

/** Undefined when the lines already have the setting. */
export function withSetting(lines: readonly string[], name: string, value: string): string[] | undefined {
  const settings = parseSettings(lines);
  if (isSameValue(settings.get(name), value)) return undefined;
  const setting = `${name} = ${singleLine('the value', value)}`;
  return settings.has(name)
    ? lines.map((line) => (parseLine(line)?.[0] === name ? setting : line))
    : [...lines, setting];
}

/** What is left to do: the new lines of the file, and whether the kernel has another value. */
export function inspectSetting({ name, value, config = defaultConfig() }: Setting): {
  lines: string[] | undefined;
  differs: boolean;
} {
  const current = readParameter(name);
  // Some parameters can only be written, and are then left to the file.
  const differs = current === undefined ? !existsSync(parameterPath(name)) : !isSameValue(current, value);
  return { differs, lines: withSetting(existsSync(config) ? readLines(config) : HEADER, name, value) };
}

/** The file comes first, as in Salt, so that an image built in a container has the setting when it boots. */
export async function persistSetting(
  { name, value, config = defaultConfig() }: Setting,
  lines: readonly string[] | undefined,
): Promise<void> {
  if (!existsSync(parameterPath(name))) throw new SaltError('unknown-parameter', `the kernel has no parameter ${name}`);
  if (lines) await writeLines(config, lines);
  assignParameter(name, value);
}

import { existsSync } from 'node:fs';
import { release } from 'node:os';
import { SaltError } from '@salt-ts/core/internal';
import { readLines, writeLines } from '../host/line-file.js';
import { flagsIf } from '../host/operands.js';
import { mustRun } from '../host/run.js';
import { systemFiles } from '../host/system-files.js';

/** modprobe(8): a dash and an underscore are the same in a name. */
export function moduleName(name: string): string {
  if (!/^\w[\w.-]*$/.test(name)) throw new SaltError('bad-name', `"${name}" is not the name of a kernel module`);
  return name.replaceAll('-', '_');
}

/** The names in modules.dep or modules.builtin, whose lines start with a path. */
export function parseIndex(lines: readonly string[]): string[] {
  return lines.flatMap((line) => /([^/:\s]+)\.ko(\.\w+)?(:|$)/.exec(line)?.[1]?.replaceAll('-', '_') ?? []);
}

export function builtInModules(): string[] {
  return parseIndex(readLines(`/lib/modules/${release()}/modules.builtin`));
}

export function availableModules(): string[] {
  return [...new Set([...builtInModules(), ...parseIndex(readLines(`/lib/modules/${release()}/modules.dep`))])].sort();
}

export function describeLoaded(): { size: string; module: string; depcount: string; deps: string[] }[] {
  return systemFiles.rows('/proc/modules').map(([module = '', size = '', depcount = '', users = '']) => ({
    size,
    module,
    depcount,
    deps: users.split(',').filter((user) => /^\w/.test(user)),
  }));
}

export function loadedModules(): string[] {
  return describeLoaded()
    .map(({ module }) => module)
    .sort();
}

function bootFile(): string {
  return existsSync('/run/systemd/system') ? '/etc/modules-load.d/salt_managed.conf' : '/etc/modules';
}

function listedIn(line: string): string | undefined {
  return /^\s*(\w[\w.-]*)/.exec(line)?.[1]?.replaceAll('-', '_');
}

export function bootModules(): string[] {
  return readLines(bootFile())
    .flatMap((line) => listedIn(line) ?? [])
    .sort();
}

/** Gives the modules that came or went, dependencies included. */
async function modprobe(name: string, remove: boolean): Promise<string[]> {
  const before = loadedModules();
  await mustRun(['modprobe', ...flagsIf(remove, '-r'), moduleName(name)]);
  const after = loadedModules();
  return remove ? before.filter((one) => !after.includes(one)) : after.filter((one) => !before.includes(one));
}

export async function loadModule(name: string, persist: boolean): Promise<string[]> {
  const loaded = await modprobe(name, false);
  if (!persist || bootModules().includes(moduleName(name))) return loaded;
  await writeLines(bootFile(), [...readLines(bootFile()), name]);
  return [...new Set([...loaded, moduleName(name)])].sort();
}

export async function removeModule(name: string, persist: boolean, comment: boolean): Promise<string[]> {
  const own = moduleName(name);
  const removed = loadedModules().includes(own) ? await modprobe(name, true) : [];
  if (!persist || !bootModules().includes(own)) return removed;
  await writeLines(
    bootFile(),
    readLines(bootFile()).flatMap((line) => (listedIn(line) === own ? flagsIf(comment, `#${line}`) : [line])),
  );
  return [...new Set([...removed, own])].sort();
}

import { statSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { Context, PipOptions } from '@salt-ts/catalog/internal';
import { type Data, type Dict, isDict, SaltError, str } from '@salt-ts/core/internal';
import { flagsIf, operand, optionIf, splitCommas } from '../host/operands.js';
import { findProgram, mustRun, type RunOptions, runProgram, type RunResult } from '../host/run.js';
import { textPairs } from '../host/variables.js';
import { projectKey } from './requirement.js';
import { withRequirementsFiles } from './requirements-files.js';

export interface Installed {
  readonly name: string;
  readonly version: string;
  readonly latest_version?: string;
}

/** By `projectKey`. */
export type Packages = ReadonlyMap<string, Installed>;

/** The words that start pip, if there is one. */
export function findPip({ bin_env }: PipOptions): string[] | undefined {
  const isFolder = bin_env && statSync(bin_env, { throwIfNoEntry: false })?.isDirectory();
  const inFolder = (folder: string): string[] =>
    ['bin/python3', 'bin/python', 'python3', 'python', 'bin/pip'].map((name) => join(folder, name));
  const candidates = !bin_env ? ['pip3', 'pip'] : isFolder ? inFolder(bin_env) : [bin_env];
  const program = candidates.map(findProgram).find(Boolean);
  return program === undefined
    ? undefined
    : [program, ...flagsIf(/^(?:python|pypy)/.test(basename(program)), '-m', 'pip')];
}

export function missingPip({ bin_env }: PipOptions): string {
  return bin_env ? `there is no pip or Python at ${bin_env}` : 'pip is not installed';
}

function invocation(options: PipOptions, words: readonly string[]): [string[], RunOptions] {
  const pip = findPip(options);
  if (!pip) throw new SaltError('cannot-run', missingPip(options));
  // These URLs may hold passwords, so they stay out of the argument list.
  const { index_url, extra_index_url, proxy, user, cwd } = options;
  const env = {
    PIP_DISABLE_PIP_VERSION_CHECK: '1',
    PIP_NO_INPUT: '1',
    ...textPairs('env_vars', options.env_vars),
    ...(index_url && { PIP_INDEX_URL: index_url }),
    ...(extra_index_url && { PIP_EXTRA_INDEX_URL: extra_index_url }),
    ...(proxy && { PIP_PROXY: proxy }),
  };
  return [[...pip, ...words], { user, cwd, env }];
}

export function askPip(options: PipOptions, ...words: string[]): Promise<string> {
  return mustRun(...invocation(options, words));
}

export async function listPackages(options: PipOptions, ...filters: string[]): Promise<Packages> {
  const output = await askPip(options, 'list', '--format=json', ...optionIf('--path', options.target), ...filters);
  const packages = JSON.parse(/^\[.*/m.exec(output)?.[0] ?? '[]') as Installed[];
  return new Map(packages.map((one) => [projectKey(one.name), one]));
}

export async function freeze(options: PipOptions): Promise<string[]> {
  return (await askPip(options, 'freeze', '--all')).split('\n').filter(Boolean);
}

function repeated(option: string, values: readonly string[] | undefined): string[] {
  return values?.map((value) => `${option}=${value}`) ?? [];
}

function installOptions(options: PipOptions): string[] {
  const flags = ['no_index', 'upgrade', 'force_reinstall', 'ignore_installed', 'no_deps', 'no_cache_dir'] as const;
  return [
    ...flags.flatMap((key) => flagsIf(options[key], `--${key.replaceAll('_', '-')}`)),
    ...flagsIf(options.pre_releases, '--pre'),
    ...optionIf('--target', options.target),
    ...optionIf('--src', options.source),
    ...optionIf('--cert', options.cert),
    ...optionIf('--exists-action', options.exists_action),
    ...optionIf('--cache-dir', options.cache_dir ?? options.download_cache),
    ...repeated('--no-binary', options.no_use_wheel ? [':all:'] : options.no_binary),
    ...repeated('--find-links', splitCommas(options.find_links ?? [])),
    ...repeated('--trusted-host', options.trusted_host),
    ...repeated('--global-option', options.global_options),
    ...repeated('--install-option', options.install_options),
    ...repeated('--editable', splitCommas(options.editable ?? [])),
    ...(options.extra_args ?? []).flatMap((item) => (isDict(item) ? [...item].flat() : [item])).map(str),
  ];
}

export function changePackages(
  context: Context,
  verb: 'install' | 'uninstall',
  options: PipOptions,
  saltenv = 'base',
): Promise<RunResult> {
  const sources = splitCommas(options.requirements ?? []);
  return withRequirementsFiles(context, { sources, saltenv, user: options.user }, (files) => {
    const words = [
      ...(verb === 'install' ? installOptions(options) : ['--yes']),
      ...optionIf('--log', options.log),
      ...optionIf('--timeout', options.timeout),
      ...repeated('--requirement', files),
      ...(options.pkgs ?? []).map((name) => operand('Python package', name)),
    ];
    return runProgram(...invocation(options, [verb, ...words]));
  });
}

/** As `changePackages`, but gives pip's output and throws when it fails. */
export async function mustChangePackages(...args: Parameters<typeof changePackages>): Promise<string> {
  const { code, stdout, stderr } = await changePackages(...args);
  if (code === 0) return stdout;
  throw new SaltError('program-failed', `pip ${args[1]} exited with ${code}: ${(stderr || stdout).trim()}`);
}

/** Upgrades some packages. The report's `changes` has the old and new version of each one that changed. */
export async function upgradePackages(context: Context, options: PipOptions, outdated: Packages): Promise<Data> {
  const changes: Dict = new Map();
  const report = { changes, result: true, comment: '' };
  if (outdated.size === 0) return report;
  const before = await listPackages(options);
  await mustChangePackages(context, 'install', { ...options, upgrade: true, pkgs: [...outdated.keys()] });
  for (const [key, { name, version }] of await listPackages(options)) {
    const old = before.get(key)?.version ?? '';
    if (old !== version) changes.set(name, new Map(Object.entries({ old, new: version })));
  }
  return report;
}

import { existsSync } from 'node:fs';
import { type Dict, isDict, type Plain, SaltError, str, toValue, type Value } from '@salt-ts/core/internal';
import { flagsIf, operand } from '../host/operands.js';
import { mustRun, type RunOptions, runProgram } from '../host/run.js';
import { textPairs } from '../host/variables.js';

export interface Place {
  readonly dir?: string | undefined;
  readonly user?: string | undefined;
  readonly runas?: string | undefined;
  readonly registry?: string | undefined;
  readonly env?: Value | undefined;
}

export function npmOptions({ dir, user, runas, registry, env }: Place): RunOptions {
  if (dir !== undefined && !existsSync(dir)) throw new SaltError('no-such-folder', `there is no folder ${dir}`);
  // The registry's URL may hold a password, so it stays out of the argument list.
  const settings = { npm_config_update_notifier: 'false', ...(registry && { npm_config_registry: registry }) };
  return { cwd: dir, user: user ?? runas, env: { ...textPairs('env', env), ...settings } };
}

function command(place: Place, words: readonly string[], packages: readonly string[]): string[] {
  const names = packages.map((name) => operand('npm package', name));
  return ['npm', ...words, '--json', ...flagsIf(place.dir === undefined, '--global'), ...names];
}

/** npm's report, which the output of install scripts may come before. */
function report(output: string): Dict | undefined {
  try {
    const value = toValue(JSON.parse(output.slice(output.lastIndexOf('\n{\n') + 1)) as Plain);
    return isDict(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

/** Runs `npm install` or `npm uninstall`, and gives its report, or else its output. */
export async function changePackages(
  place: Place,
  words: readonly string[],
  packages: readonly string[],
): Promise<Value> {
  const output = await mustRun(command(place, words, packages), npmOptions(place));
  return report(output) ?? output.trim();
}

export async function listPackages(place: Place, words: readonly string[] = [], only: string[] = []): Promise<Dict> {
  // npm exits with 1 when a package is missing or nothing matches, and still prints the tree.
  const { stdout, stderr } = await runProgram(command(place, ['list', ...words], only), npmOptions(place));
  const tree = report(stdout);
  const dependencies = tree?.get('dependencies');
  if (isDict(dependencies)) return dependencies;
  const error = tree?.get('error');
  // A global folder exists only once something was installed in it.
  if (tree && (!isDict(error) || error.get('code') === 'ENOENT')) return new Map();
  throw new SaltError('program-failed', `npm list failed: ${(stderr || stdout).trim()}`);
}

/** Whether `name`, `name@range`, or a package from that path or URL is installed. */
export async function isInstalled(place: Place, installed: Dict, wanted: string): Promise<boolean> {
  const [, name, range] = /^((?:@[^/@]+\/)?[^/@:]+)(?:@(.+))?$/.exec(wanted) ?? [];
  const field = (entry: Value | undefined, key: string): string => (isDict(entry) ? str(entry.get(key) ?? '') : '');
  if (name === undefined) {
    return [...installed.values()].some((entry) => field(entry, 'resolved').replace(/^file:/, '') === wanted);
  }
  const version = field(installed.get(name), 'version');
  if (version === '' || range === undefined || range === version) return version !== '';
  // npm itself judges a range. A tag such as `latest` can only be judged by installing it.
  return /^[\d^~<>=*]/.test(range) && (await listPackages(place, ['--depth=0'], [wanted])).has(name);
}

/** Whether a report of `npm install` tells of any change. */
export function reportsChange(result: Value): boolean {
  if (!isDict(result)) return !str(result).includes('up to date');
  return ['added', 'removed', 'changed'].some((key) => Number(result.get(key) ?? 0) > 0);
}

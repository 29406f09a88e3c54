import { flagsIf, operand, optionIf } from '../host/operands.js';
import { findProgram, mustRun, runProgram } from '../host/run.js';

export interface Place {
  readonly gem_bin?: string;
  readonly user?: string | undefined;
  readonly runas?: string | undefined;
}

export interface Installation extends Place {
  readonly version: string | undefined;
  readonly rdoc: boolean;
  readonly ri: boolean;
  readonly pre_releases: boolean;
  readonly proxy: string | undefined;
  readonly source: string | undefined;
}

export async function gem(place: Place, words: readonly string[], env: Record<string, string> = {}): Promise<string> {
  return (await mustRun([place.gem_bin ?? 'gem', ...words], { user: place.user ?? place.runas, env })).trimEnd();
}

export function gemNames(items: readonly string[]): string[] {
  return items.flatMap((item) => item.trim().split(/\s+/)).map((name) => operand('gem', name));
}

export function installGems(options: Installation, gems: readonly string[]): Promise<string> {
  const { proxy } = options;
  const pages = (['rdoc', 'ri'] as const).filter((kind) => options[kind]);
  const words = [
    ...optionIf('--version', options.version),
    pages.length > 0 ? `--document=${pages.join(',')}` : '--no-document',
    ...flagsIf(options.pre_releases, '--prerelease'),
    ...optionIf('--source', options.source),
  ];
  // A proxy's URL may hold a password, so it stays out of the argument list.
  return gem(options, ['install', ...gemNames(gems), ...words], proxy ? { http_proxy: proxy, https_proxy: proxy } : {});
}

export function uninstallGems(place: Place, gems: readonly string[]): Promise<string> {
  return gem(place, ['uninstall', ...gemNames(gems), '--all', '--executables']);
}

export async function hasGem(place: Place, name: string, version?: string): Promise<boolean> {
  const { gem_bin = 'gem', user } = place;
  if (!findProgram(gem_bin)) return false;
  const words = ['list', '--installed', '--exact', operand('gem', name), ...optionIf('--version', version)];
  return (await runProgram([gem_bin, ...words], { user })).code === 0;
}

export async function listSources(place: Place): Promise<string[]> {
  return (await gem(place, ['sources'])).split('\n').filter((line) => line.includes('://'));
}

export function changeSources(place: Place, verb: 'add' | 'remove', url: string): Promise<string> {
  return gem(place, ['sources', `--${verb}`, operand('gem server', url)]);
}

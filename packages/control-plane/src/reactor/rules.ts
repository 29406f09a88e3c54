import { readFileSync } from 'node:fs';
import type { Config } from '@salt-ts/config/internal';
import { compileGlob, decodeSource, errorCode, isDict, SaltError, str, type Value } from '@salt-ts/core/internal';
import { loadYaml } from '@salt-ts/renderer/internal';

export interface Rule {
  /** A glob. */
  readonly tag: string;
  readonly files: readonly string[];
  readonly matches: (tag: string) => boolean;
}

export function makeRule(tag: string, files: readonly string[]): Rule {
  return { tag, files, matches: compileGlob(tag) };
}

/** The `reactor` setting: a list of tag globs with their files, or the path of a YAML file that holds one. */
export function readRules(config: Config): Rule[] {
  const setting = config.opts.get('reactor') ?? [];
  const entries = (typeof setting === 'string' ? readMapFile(config, setting) : setting) ?? [];
  const fault = (): SaltError =>
    config.invalid(
      'reactor',
      'must be a list of tag globs, each with its files',
      "write: - 'my/tag/*': [salt://my.sls]",
    );
  if (!Array.isArray(entries) || !entries.every(isDict)) throw fault();
  return entries
    .flatMap((entry) => [...entry])
    .map(([tag, written]) => {
      const files = [written].flat();
      if (!files.every((file) => typeof file === 'string')) throw fault();
      return makeRule(str(tag), files);
    });
}

function readMapFile(config: Config, path: string): Value {
  try {
    return loadYaml(decodeSource(path, readFileSync(path)));
  } catch (error) {
    if (error instanceof SaltError) throw error;
    throw config.invalid('reactor', `names ${path}, which cannot be read: ${errorCode(error)}`);
  }
}

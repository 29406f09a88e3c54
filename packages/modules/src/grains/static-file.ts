import { decodeSource, type Dict, isDict, SaltError, typeName } from '@salt-ts/core/internal';
import { loadYaml } from '@salt-ts/renderer/internal';
import { readFile } from 'node:fs/promises';

/** Reads a static grains file that exists. It is a module of its own so that a host without one loads no YAML reader. */
export async function readStaticGrains(path: string): Promise<Dict> {
  const grains = loadYaml(decodeSource(path, await readFile(path))) ?? new Map();
  if (isDict(grains)) return grains;
  throw new SaltError('bad-grains', `${path} must hold a dict, not this ${typeName(grains)}`);
}

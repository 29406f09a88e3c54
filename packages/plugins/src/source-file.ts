import { readFileSync, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, resolve } from 'node:path';
import { compileFunction } from 'node:vm';
import { decodeSource, messageOf, SaltError, type Source, type Span } from '@salt-ts/core/internal';
import type * as Sucrase from 'sucrase';
import * as publicApi from './index.js';

export type Exports = Record<string, unknown>;

export const SOURCE_FILE = /(?<!\.d)\.[cm]?[jt]s$/;

/**
 * Runs a JavaScript or TypeScript file, and the files that it imports by relative paths. Node 20 reads no TypeScript
 * and never forgets a module, so these do not go through its loader. Packages do.
 */
export function runSourceFile(file: string, loaded = new Map<string, { exports: Exports }>()): Exports {
  const known = loaded.get(file);
  if (known) return known.exports;
  const module = { exports: {} };
  loaded.set(file, module);
  const source = decodeSource(file, readFileSync(file));
  const requireFromFile = (name: string): unknown => {
    if (name === '@salt-ts/plugins') return publicApi;
    const sibling = name.startsWith('.') ? siblingOf(file, name) : undefined;
    return sibling === undefined ? createRequire(file)(name) : runSourceFile(sibling, loaded);
  };
  try {
    const { transform } = createRequire(import.meta.url)('sucrase') as typeof Sucrase;
    const { code } = transform(source.text, {
      transforms: file.endsWith('ts') ? ['typescript', 'imports'] : ['imports'],
    });
    const run = compileFunction(code, ['exports', 'require', 'module', '__filename', '__dirname'], { filename: file });
    Reflect.apply(run, undefined, [module.exports, requireFromFile, module, file, dirname(file)]);
  } catch (error) {
    if (error instanceof SaltError) throw error;
    const message = `${file} cannot be loaded: ${messageOf(error).split('\n')[0]}`;
    throw new SaltError('bad-plugin', message, { span: spanOf(error, source) });
  }
  return module.exports;
}

/** TypeScript names `./x.ts` as `./x.js`. */
function siblingOf(file: string, name: string): string | undefined {
  const path = resolve(dirname(file), name);
  const candidates = [path, path.replace(/js$/, 'ts'), `${path}.ts`, `${path}.js`];
  return candidates.find((one) => SOURCE_FILE.test(one) && statSync(one, { throwIfNoEntry: false })?.isFile());
}

/** Sucrase keeps each line where it was, so a stack's line numbers are the author's. */
function spanOf(error: unknown, source: Source): Span | undefined {
  const { loc, stack = '' } = Object(error) as { loc?: { line: number }; stack?: string };
  const line = loc?.line ?? Number.parseInt(stack.split(`${source.file}:`)[1] ?? '', 10);
  if (Number.isNaN(line)) return undefined;
  const lines = source.text.split('\n');
  const start = lines.slice(0, line - 1).reduce((sum, text) => sum + text.length + 1, 0);
  return { source, start, end: start + (lines[line - 1]?.length ?? 0) };
}

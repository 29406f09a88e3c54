import type { Context } from '@salt-ts/catalog/internal';
import { type Data, type Dict, str, type Value } from '@salt-ts/core/internal';
import type { Compiled } from '@salt-ts/state-compiler/internal';
import { splitCommas } from '../host/operands.js';
import { compile, heed, Refusal } from './prepare.js';

export function compileNamed(context: Context, mods: readonly string[]): Promise<Compiled> {
  return compile(context, { source: { kind: 'sls', names: splitCommas(mods) }, resolve: false });
}

/** Undefined when the SLS are missing or faulty. */
export function compileIfSound(context: Context, mods: readonly string[]): Promise<Compiled | undefined> {
  return compileNamed(context, mods).catch((error: unknown) => {
    if (!(error instanceof Refusal)) throw error;
    context.job.retcode = error.retcode;
    return undefined;
  });
}

export async function topMatches(context: Context): Promise<Map<string, string[]>> {
  const { matchTop } = await import('./compiler.js');
  const { matches, diagnostics } = await matchTop(context);
  heed(context, diagnostics);
  return matches;
}

export async function slsOfHighstate(context: Context): Promise<Value[]> {
  const { low } = await compile(context, { source: { kind: 'top' } });
  return [...new Set(low.map((chunk) => chunk.get('__sls__') ?? null))];
}

export async function stateUsage(context: Context): Promise<Data> {
  const matches = await topMatches(context);
  const usage: Dict = new Map();
  for (const saltenv of await context.files.environments()) {
    const files = (await context.files.listFiles(saltenv)).filter((path) => path.endsWith('.sls'));
    const all = [...new Set(files.map((path) => path.replace(/(\/init)?\.sls$/, '').replaceAll('/', '.')))];
    const used = all.filter((name) => matches.get(saltenv)?.includes(name));
    const unused = all.filter((name) => !used.includes(name));
    const counts = { count_all: all.length, count_used: used.length, count_unused: unused.length };
    usage.set(saltenv, new Map<Value, Value>(Object.entries({ used, unused, ...counts })));
  }
  return usage;
}

export async function hasIds(context: Context, mods: readonly string[], ids: readonly string[]): Promise<boolean> {
  const known = new Set((await compileIfSound(context, mods))?.low.map((chunk) => str(chunk.get('__id__') ?? null)));
  return splitCommas(ids).every((id) => known.has(id));
}

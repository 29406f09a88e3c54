// A module of its own, so that a call which compiles nothing does not load the compiler.
import type { Context } from '@salt-ts/catalog/internal';
import * as compiler from '@salt-ts/state-compiler/internal';
import { s } from '@salt-ts/transport/internal';

export async function compileStates(context: Context, request: compiler.CompileRequest): Promise<compiler.Compiled> {
  const { source } = request;
  if (source.kind !== 'top') return compiler.compileStates(context, request);
  return compiler.compileStates(context, { ...request, source: { ...source, external: await masterTops(context) } });
}

export async function matchTop(context: Context): ReturnType<typeof compiler.matchTop> {
  return compiler.matchTop(context, { external: await masterTops(context) });
}

/** The SLS that a Salt master's `master_tops` give this minion, by environment. */
async function masterTops(context: Context): Promise<Map<string, string[]> | undefined> {
  const askMaster = context.opts.get('asks_master_tops') === true ? context.minion?.askMaster : undefined;
  if (!askMaster) return undefined;
  const tops = await askMaster('master.tops', { grains: await context.grains(), saltenv: context.opts.get('saltenv') });
  const place = "the master's master_tops";
  return new Map(
    Array.from(s.dict(tops, place), ([saltenv, names]) => [s.text(saltenv, place), s.list(s.text)(names, place)]),
  );
}

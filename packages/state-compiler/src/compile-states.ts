import type { Context } from '@salt-ts/catalog/internal';
import { type Diagnostic, type Dict, once, type Value } from '@salt-ts/core/internal';
import { SlsTree } from '@salt-ts/fileserver/internal';
import { declareAll } from './high/declare.js';
import { applyExclusions, exclusionsOf } from './high/exclude.js';
import { applyExtensions } from './high/extend.js';
import { Gatherer } from './high/gather.js';
import { Lookup } from './high/lookup.js';
import { emptyHigh, type High, highData } from './high/model.js';
import { applyReverseRequisites } from './high/reverse-requisites.js';
import { verifyStates } from './high/verify.js';
import { type ChunkSource, locateIn, lower } from './low.js';
import { orderChunks } from './order.js';
import { assignStates, optionalText } from './top.js';
import type { Compiled, CompileRequest, LoadedSls } from './types.js';

/** Renders states and orders them. Faults in the tree come back as diagnostics, and are not thrown. */
export async function compileStates(context: Context, request: CompileRequest): Promise<Compiled> {
  const high = emptyHigh();
  const sls = await gather(context, request, high);
  high.exclusions.push(...exclusionsOf(request.exclude));
  // An unresolved highstate is not checked, since an `extend` may yet complete a state.
  const checked = request.resolve !== false || request.source.kind !== 'top';
  if (request.resolve !== false) resolve(high, context.opts);
  else if (checked) verifyStates(high);

  const diagnostics = withoutRepeats(high.diagnostics);
  const lowers = checked && !diagnostics.some(({ severity }) => severity === 'error');
  const chunks = lowers ? lower(high, request.orchestrationJid) : new Map<Dict, ChunkSource>();
  const data = once(() => highData(high));
  return {
    get high() {
      return data();
    },
    low: orderChunks(chunks.keys()),
    diagnostics,
    sls,
    locate(chunk, argument, index) {
      const source = chunks.get(chunk);
      return source && locateIn(source, argument, index);
    },
  };
}

async function gather(context: Context, request: CompileRequest, high: High): Promise<LoadedSls[]> {
  const { source } = request;
  const tree = request.tree ?? new SlsTree(context.files);
  const gatherer = new Gatherer(context, tree, high, request.variables);
  const saltenv = request.saltenv ?? optionalText(context.opts, 'saltenv') ?? 'base';
  switch (source.kind) {
    case 'top': {
      const assigned = await assignStates(context, tree, { ...source, saltenv: request.saltenv }, high.diagnostics);
      high.incomplete = high.diagnostics.some(({ severity }) => severity === 'error');
      for (const [environment, items] of assigned) {
        for (const { name, place } of items) await gatherer.add(name, environment, { place });
      }
      break;
    }
    case 'sls':
      for (const name of source.names) await gatherer.add(name, saltenv, {});
      break;
    case 'template':
      await gatherer.addFile({ name: source.file, saltenv, path: source.file, source }, {});
      break;
    case 'high':
      declareAll(high, source.high, new Map(), undefined);
  }
  return gatherer.loaded;
}

/** Excluded states go last, so that extending one, or naming one in an `_in` requisite, is no error. */
export function resolve(high: High, opts: Dict): void {
  const lookup = new Lookup(high);
  const disabled = opts.get('disabled_requisites') ?? [];
  applyExtensions(high, lookup);
  verifyStates(high);
  applyReverseRequisites(high, lookup, new Set<Value>(Array.isArray(disabled) ? disabled : [disabled]));
  applyExclusions(high);
}

/** A broken `map.jinja` fails every SLS that imports it, and is worth one message. */
function withoutRepeats(diagnostics: readonly Diagnostic[]): Diagnostic[] {
  const seen = new Set<string>();
  return diagnostics.filter(({ message, span }) => {
    const key = `${span?.source.file}\0${span?.start}\0${message}`;
    return !seen.has(key) && seen.add(key);
  });
}

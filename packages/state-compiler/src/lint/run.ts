import type { Context } from '@salt-ts/catalog/internal';
import { type Diagnostic, placeOf, type Source } from '@salt-ts/core/internal';
import { SlsTree, type TopItem } from '@salt-ts/fileserver/internal';
import type { Rendered, TemplatePlace } from '@salt-ts/renderer/internal';
import { resolve } from '../compile-states.js';
import { Gatherer } from '../high/gather.js';
import { emptyHigh, type High } from '../high/model.js';
import { locateIn, lower } from '../low.js';
import { orderChunks } from '../order.js';
import type { Compiled } from '../types.js';
import { lineAt } from './notes.js';

/** An SLS name or glob that a run starts from. */
export interface Entry extends TopItem {
  readonly saltenv: string;
}

export interface Run extends Omit<Compiled, 'high'> {
  /** False when a file or a state was lost to a fault. */
  readonly isComplete: boolean;
}

/** Keeps what it renders. A formula's SLS include each other, so most are part of many runs. */
export class RememberingTree extends SlsTree {
  readonly renders = new Map<string, Promise<Rendered>>();

  override render(context: Context, source: Source, place: TemplatePlace): Promise<Rendered> {
    const key = `${place.saltenv}\0${place.path}\0${place.sls}`;
    const rendered = this.renders.get(key) ?? super.render(context, source, place);
    this.renders.set(key, rendered);
    return rendered;
  }
}

/** As `compileStates`, except that a fault does not keep the sound states from being lowered and checked. */
export async function compileRun(context: Context, tree: SlsTree, entries: readonly Entry[]): Promise<Run> {
  const high = emptyHigh();
  const gatherer = new Gatherer(context, tree, high, undefined);
  for (const { name, saltenv, place } of entries) await gatherer.add(name, saltenv, { place });
  resolve(high, context.opts);
  const has = (wanted: RegExp): boolean => high.diagnostics.some(({ code }) => wanted.test(code));
  const chunks = lower(has(/^malformed-names$/) ? emptyHigh() : high, undefined);
  return {
    low: orderChunks(chunks.keys()),
    diagnostics: high.diagnostics.flatMap((one) => withFirstPlace(one, high)),
    sls: gatherer.loaded,
    isComplete: !high.incomplete && !has(/^(?:malformed-(?:state|requisite)|missing-function|duplicate-id)$/),
    locate(chunk, argument, index) {
      const source = chunks.get(chunk);
      return source && locateIn(source, argument, index);
    },
  };
}

/** Either of two equal IDs may be the new one, so both lines are reported. */
function withFirstPlace(diagnostic: Diagnostic, high: High): Diagnostic[] {
  const { code, message, span } = diagnostic;
  if (!span || (code !== 'duplicate-id' && code !== 'duplicate-key')) return [diagnostic];
  const id = /"(.*?)" is /.exec(message)?.[1] ?? '';
  const start = `\n${span.source.text}`.indexOf(`\n${id}:`);
  const inSameFile = start !== -1 && start < span.start && /^\S/.test(lineAt(span));
  const first =
    code === 'duplicate-id'
      ? high.declarations.get(id)?.place?.span('key')
      : inSameFile && { ...span, start, end: start + id.length };
  return first ? [{ ...diagnostic, span: first, help: `the other is at ${placeOf(span)}` }, diagnostic] : [diagnostic];
}

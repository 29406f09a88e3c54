import type { Dict, Source, Span, Value } from '@salt-ts/core/internal';
import { type Call, type Expression, spanOf } from './syntax/nodes.js';
import { parseTemplate } from './syntax/parser.js';
import { readSettings } from './syntax/settings.js';

/** A call of one of Salt's functions, as it is written. */
export interface WrittenCall {
  readonly name: string;
  readonly span: Span;
  /** A value is undefined unless it is a constant. */
  readonly keywords: ReadonlyMap<string, Value | undefined>;
}

/** The calls in every branch and macro of a template, which is parsed and not rendered. */
export function callsIn({ file, text }: Source, opts: Dict): WrittenCall[] {
  const source = { file, text: text.replace(/\r\n?/g, '\n') };
  const pending: unknown[] = [
    parseTemplate(source, readSettings(opts, file.endsWith('.sls') ? 'jinja_sls_env' : 'jinja_env')),
  ];
  const calls: WrittenCall[] = [];
  while (pending.length > 0) {
    const node = pending.pop();
    if (typeof node !== 'object' || node === null) continue;
    for (const child of Object.values(node)) pending.push(child);
    if (!('typename' in node) || node.typename !== 'Call') continue;
    const { callee, args } = node as Call;
    const name = /^salt\.(\w+\.\w+)$/.exec(pathOf(callee))?.[1];
    if (name === undefined) continue;
    const keywords = args.keywords.map(
      ([key, one]) => [key, one.typename === 'Constant' ? one.value : undefined] as const,
    );
    calls.push({ name, span: spanOf(source, callee), keywords: new Map(keywords) });
  }
  return calls.sort((a, b) => a.span.start - b.span.start);
}

/** `salt['cmd.run']` and `salt.cmd.run` are both `salt.cmd.run`. What is worked out in a render is `?`. */
function pathOf(node: Expression): string {
  if (node.typename === 'Name') return node.name;
  if (node.typename === 'Attribute') return `${pathOf(node.target)}.${node.name}`;
  if (node.typename !== 'Item' || node.key.typename !== 'Constant' || typeof node.key.value !== 'string') return '?';
  return `${pathOf(node.target)}.${node.key.value}`;
}

import type { Dict, SaltError, Source, Span, Value } from '@salt-ts/core/internal';
import { unknownFilter } from './filters/index.js';
import { type Application, type Arguments, type Expression, spanOf, type Statement } from './syntax/nodes.js';
import { parseTemplate } from './syntax/parser.js';
import { readSettings } from './syntax/settings.js';
import { unknownTest } from './tests.js';

/** A call of one of Salt's functions, as it is written. A value is undefined unless it is a constant. */
export interface WrittenCall {
  /** Undefined when a render works it out. */
  readonly name: string | undefined;
  readonly span: Span;
  readonly positional: readonly (Value | undefined)[];
  readonly keywords: ReadonlyMap<string, Value | undefined>;
}

export interface Uses {
  readonly calls: WrittenCall[];
  /** The filters and tests that do not exist. */
  readonly unknown: { readonly name: string; readonly span: Span; readonly error: SaltError }[];
}

const NO_ARGUMENTS: Arguments = { positional: [], keywords: [] };

/** What every branch and macro of a template uses. It is parsed and not rendered. */
export function usesIn({ file, text }: Source, opts: Dict): Uses {
  const source = { file, text: text.replace(/\r\n?/g, '\n') };
  const settings = readSettings(opts, file.endsWith('.sls') ? 'jinja_sls_env' : 'jinja_env');
  const { calls, unknown }: Uses = { calls: [], unknown: [] };
  const argumentsOf = new Map<Expression, Arguments>();
  const check = (applied: Application, find: typeof unknownFilter): void => {
    const error = find(applied.name);
    if (error) unknown.push({ name: applied.name, span: spanOf(source, applied), error });
  };
  for (const node of nodesUnder(parseTemplate(source, settings))) {
    if (node.typename === 'Call') argumentsOf.set(node.callee, node.args);
    else if (node.typename === 'Filter') check(node.applied, unknownFilter);
    else if (node.typename === 'Test') check(node.applied, unknownTest);
    else if (node.typename === 'Capture') for (const applied of node.filters) check(applied, unknownFilter);
    else if (node.typename === 'Item' || node.typename === 'Attribute') {
      const path = pathOf(node);
      const name = /^salt\.(\w+\.\w+)$/.exec(path)?.[1];
      if (name === undefined && !(argumentsOf.has(node) && /^salt\.(?:\?|\w+\.\?|\?\.[\w?]+)$/.test(path))) continue;
      const { positional, keywords } = argumentsOf.get(node) ?? NO_ARGUMENTS;
      // A variable may be called `salt` too, so `salt.a.b` counts only when it is called.
      if (!argumentsOf.has(node) && node.target.typename !== 'Name') continue;
      calls.push({
        name,
        span: spanOf(source, node),
        positional: positional.map(constantOf),
        keywords: new Map(keywords.map(([key, one]) => [key, constantOf(one)])),
      });
    }
  }
  return { calls, unknown };
}

/** Each node before those that it holds. */
function* nodesUnder(root: Statement): Generator<Expression | Statement> {
  const pending: unknown[] = [root];
  while (pending.length > 0) {
    const node = pending.pop();
    if (typeof node !== 'object' || node === null) continue;
    for (const child of Object.values(node)) pending.push(child);
    if ('typename' in node) yield node as Expression | Statement;
  }
}

function constantOf(node: Expression): Value | undefined {
  return node.typename === 'Constant' ? node.value : undefined;
}

/** `salt['cmd.run']` and `salt.cmd.run` are both `salt.cmd.run`. What is worked out in a render is `?`. */
function pathOf(node: Expression): string {
  if (node.typename === 'Name') return node.name;
  if (node.typename === 'Attribute') return `${pathOf(node.target)}.${node.name}`;
  if (node.typename !== 'Item') return '?';
  const key = constantOf(node.key);
  return `${pathOf(node.target)}.${typeof key === 'string' ? key : '?'}`;
}

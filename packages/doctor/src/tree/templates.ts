import type { Spec } from '@salt-ts/catalog/internal';
import { diagnosticsOf, didYouMean, type Source } from '@salt-ts/core/internal';
import { usesIn, type WrittenCall } from '@salt-ts/renderer/internal';
import type { Scope } from './tree.js';

/** Salt's grains that tell of its own installation. */
const MISSING_GRAIN = /\bgrains(?:\.|\[\s*["']|\.get(?:["']\s*\])?\(\s*["'])(package|pythonpath|zmqversion)\b/g;

/** Judges what the Jinja of a file uses, in every branch. `ifUnparsed` is the verdict on Jinja that does not parse. */
export async function checkTemplate(scope: Scope, source: Source, ifUnparsed: 'broken' | undefined): Promise<void> {
  const { tree, findings } = scope;
  let uses: ReturnType<typeof usesIn>;
  try {
    uses = usesIn(source, tree.opts);
  } catch (error) {
    if (ifUnparsed)
      for (const one of diagnosticsOf(error)) findings.addDiagnostic(ifUnparsed, 'file', one.code, one, source.file);
    return;
  }
  for (const call of uses.calls) await checkCall(scope, call);
  for (const { name, span, error } of uses.unknown) {
    for (const one of error.diagnostics) findings.addDiagnostic('unsupported', 'filter', name, one, span);
  }
  for (const { 0: written, 1: name = '', index } of source.text.matchAll(MISSING_GRAIN)) {
    const span = { source, start: index, end: index + written.length };
    findings.add('differs', { kind: 'grain', name, message: 'salt-ts does not set it' }, span);
  }
}

async function checkCall(scope: Scope, call: WrittenCall): Promise<void> {
  const { name, span, positional, keywords } = call;
  if (name === undefined) {
    const message = 'the name is worked out in a render, so only those that the made-up minions reach were checked';
    return scope.findings.add('unchecked', { kind: 'function', name: 'salt[...]', message }, span);
  }
  const spec = await scope.names.use('function', name, span);
  if (spec) checkArguments(scope, spec, call);
  const family = /^saltutil\.(runner|wheel)$/.exec(name)?.[1] as 'runner' | 'wheel' | undefined;
  const called = positional[0] ?? keywords.get('name');
  if (family && typeof called === 'string') await scope.names.useOnMaster(family, called, span);
}

function checkArguments({ names, findings }: Scope, spec: Spec, { span, positional, keywords }: WrittenCall): void {
  const params = Object.entries(spec.params);
  const rest = params.findIndex(([, { role }]) => role === 'rest' || role === 'keywords');
  const inOrder = params.slice(0, rest === -1 ? undefined : rest).slice(0, positional.length);
  const given = [...inOrder.map(([name], index) => [name, positional[index]] as const), ...keywords];
  names.refuseUnsupported(
    spec,
    given.map(([name, value]) => ({ name, value, span })),
  );
  if (params.some(([, { role }]) => role === 'keywords')) return;
  for (const keyword of [...keywords.keys()].filter((one) => !Object.hasOwn(spec.params, one))) {
    const note = {
      kind: 'argument',
      name: `${spec.name}:${keyword}`,
      message: 'salt-ts refuses an unknown argument',
    } as const;
    findings.add('unsupported', { ...note, help: didYouMean(keyword, Object.keys(spec.params)) }, span);
  }
}

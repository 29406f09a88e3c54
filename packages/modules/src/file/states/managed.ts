import { isUtf8 } from 'node:buffer';
import { fileStateSpecs, phases, renderText, type Spec, type StateContext } from '@salt-ts/catalog/internal';
import { type Dict, SaltError, str, traverse, truthy, type Value } from '@salt-ts/core/internal';
import { formatMode } from '../access.js';
import { codecNamed } from '../encodings.js';
import { chooseOrigin, type Origin } from '../sources/origin.js';
import { renderOrigin, templateVariables, undeclaredArguments } from '../sources/templates.js';
import { bareLines } from '../text.js';
import { accumulatorsFor } from './accumulated.js';
import type { FileArgs } from './args.js';
import { applyPlacement, inspectPlacement, inspectTarget, planUnlessExcused, type Wanted } from './placement.js';

type Args = FileArgs<'managed'>;
type SourceArgs = Pick<Args, 'user' | 'group' | 'mode' | 'template' | 'context' | 'defaults'> &
  Partial<Pick<Args, 'attrs' | 'encoding' | 'encoding_errors'>>;

const CONTENT_ARGUMENTS = ['contents', 'contents_pillar', 'contents_grains'] as const;

export const managed = phases({
  async inspect(context, args: Args) {
    const hasSource = truthy(args.source) || Array.isArray(args.source);
    const given = CONTENT_ARGUMENTS.filter((argument) => args[argument] !== undefined);
    if (given.length + Number(truthy(args.source)) > 1) {
      throw new SaltError('conflicting-arguments', `give only one of source, ${CONTENT_ARGUMENTS.join(', ')}`);
    }
    if (args.mode === 'keep' && given.length > 0)
      throw new SaltError('conflicting-arguments', '"mode: keep" needs a source');
    const target = inspectTarget(args.name);
    if (!target.stats && !args.create) return { excuse: `${target.path} does not exist, and create is off` };
    const content = given.length > 0 ? await inlineContent(context, args, target.path) : undefined;
    const access = { user: args.user, group: args.group, mode: args.mode === 'keep' ? null : args.mode };
    if (target.stats && !args.replace) return inspectPlacement(target, { access }, args);
    if (content || !hasSource) return inspectPlacement(target, { access, content }, args);
    const origin = await chooseOrigin(context, args.source ?? null, context.saltenv, args);
    const wanted = await wantedFromSource(context, args, target.path, origin, fileStateSpecs.managed);
    return inspectPlacement(target, wanted, args);
  },
  plan: planUnlessExcused,
  apply: applyPlacement,
});

/** A file that is to be a copy of its origin, or the rendering of it. What `spec` lacks is a template's variable. */
export async function wantedFromSource(
  context: StateContext,
  args: SourceArgs,
  path: string,
  origin: Origin,
  spec: Spec,
): Promise<Wanted> {
  const { user, group, template, mode } = args;
  const access = { user, group, mode: mode === 'keep' ? await origin.mode() : mode };
  if (template === null) return { access, origin };
  const variables = undeclaredArguments(context.low, spec);
  variables.set('name', path).set('source', origin.url).set('user', user).set('group', group);
  variables.set('mode', typeof mode === 'number' ? formatMode(mode) : null).set('attrs', args.attrs ?? null);
  ownVariables(context, args, path, variables);
  // As in Salt, `encoding` is for contents alone: a rendered source is UTF-8.
  return { access, origin, content: Buffer.from(await renderOrigin(context, origin, template, variables)) };
}

function ownVariables(context: StateContext, args: SourceArgs, path: string, onto?: Dict): Dict {
  const variables = templateVariables(args, onto);
  const accumulators = accumulatorsFor(context, path);
  if (accumulators.length > 0)
    variables.set('accumulator', new Map(accumulators.map(({ name, lines }) => [name, lines])));
  return variables;
}

async function inlineContent(context: StateContext, args: Args, path: string): Promise<Buffer | undefined> {
  const value = args.contents ?? (await lookUpContents(context, args));
  // A key that holds None gives no content, and so leaves an existing file's alone.
  if (value === null && args.allow_empty) return undefined;
  if (!truthy(value) && (!args.allow_empty || Array.isArray(value))) {
    throw new SaltError(
      'empty-contents',
      `the contents are ${args.allow_empty ? 'an empty list' : 'empty, and allow_empty is off'}`,
    );
  }
  if (value instanceof Uint8Array && !isUtf8(value)) {
    if (args.template === null) return Buffer.from(value);
    throw new SaltError('binary-template', 'binary contents cannot be rendered as a template');
  }
  const parts = (Array.isArray(value) ? value : [value]).map((part) =>
    part instanceof Uint8Array ? Buffer.from(part).toString() : str(part),
  );
  let text = parts
    .flatMap(bareLines)
    .map((line) => `${line}\n`)
    .join('');
  if (!args.contents_newline) text = text.replace(/(?<!\n)\n+$/, '');
  if (args.template !== null) {
    const place = { saltenv: context.saltenv, variables: ownVariables(context, args, path) };
    text = await renderText(context, { file: `the contents of ${path}`, text }, args.template, place);
  }
  return (await codecNamed(args.encoding)).encode(text, args.encoding_errors);
}

async function lookUpContents(context: StateContext, args: Args): Promise<Value> {
  const [kind, keys, data] = args.contents_pillar
    ? ['pillar key', args.contents_pillar, await context.pillar()]
    : ['grain', args.contents_grains ?? [], await context.grains()];
  const values = keys.map((key) => {
    const value = traverse(data, key, args.contents_delimiter);
    if (value === undefined) throw new SaltError('no-contents', `the ${kind} "${key}" does not exist`);
    return value;
  });
  return values.length === 1 ? (values[0] ?? null) : values.map(str).join('\n');
}

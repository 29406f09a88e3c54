import { bind, defineSpecs, p } from '@salt-ts/catalog/internal';
import { type Dict, isDict, SaltError, type Span, str, truthy, type Value } from '@salt-ts/core/internal';
import { jobArguments, targetText } from '@salt-ts/modules/internal';
import type { Rendered } from '@salt-ts/renderer/internal';
import { packArguments } from '@salt-ts/transport/internal';
import type { Reaction } from '../worker-tasks.js';

const shared = {
  args: p.any('Keywords, as a list of one-key dicts.').optional(),
  arg: p.any('Positional arguments.').optional(),
  kwarg: p.dict('Keywords.').default({}),
  order: p.any('Lower numbers start first.').optional(),
};

const specs = defineSpecs('reaction', {
  local: {
    doc: 'Publish a job.',
    params: {
      ...shared,
      tgt: p.any('The minions.'),
      tgt_type: p.string('How to read `tgt`.').optional(),
      expr_form: p.string('An old name of `tgt_type`.').optional(),
      ret: p.strings('Returners.').default([]),
      ret_config: p.string("The prefix of the returners' other settings.").optional(),
      ret_kwargs: p.dict("Settings that override the returners' own.").optional(),
      timeout: p.number('Seconds that a minion may stay silent.').optional(),
      metadata: p.any('Kept with the job.').optional(),
      name: p.any('A label.').optional(),
    },
  },
  onMaster: { doc: 'Call a runner or wheel function.', params: { ...shared, kwargs: p.keywords('Further keywords.') } },
});

const KINDS = new Map<string, Reaction['kind']>([
  ['local', 'local'],
  ['cmd', 'local'],
  ['runner', 'runner'],
  ['wheel', 'wheel'],
]);

type Ordered = readonly [order: number, reaction: Reaction];

/** The reactions in a rendered file, in the order to start them. */
export function readReactions(rendered: Rendered): Reaction[] {
  const { data } = rendered;
  if (!truthy(data)) return [];
  if (!isDict(data)) throw malformed('a reactor file must be a dict of IDs', rendered.locate([]));
  const found = [...data].flatMap(([id, body]) => {
    const declarations: Dict | Value = typeof body === 'string' ? new Map([[body, null]]) : body;
    if (!isDict(declarations)) throw malformed(`"${str(id)}" must hold a function`, rendered.locate([id]));
    return Array.from(declarations, ([name, settings]) =>
      readReaction(str(id), str(name), settings, () => rendered.locate([id, name], 'key')),
    );
  });
  return found.sort(([a], [b]) => a - b).map(([, reaction]) => reaction);
}

function readReaction(id: string, name: string, written: Value, locate: () => Span): Ordered {
  const items = [written ?? []].flat();
  // As in a state, the function may also be a word in the list.
  const [prefix = '', ...rest] = [name, ...items.filter((item) => typeof item === 'string')].join('.').split('.');
  const [kind, fun] = [KINDS.get(prefix), rest.join('.')];
  if (!kind || rest.length !== 2) throw malformed(`"${[prefix, ...rest].join('.')}" is no reaction`, locate());
  const settings: Dict = new Map(items.filter(isDict).flatMap((item) => [...item]));
  const spec = { ...(kind === 'local' ? specs.local : specs.onMaster), name };
  const { args: bound, problems } = bind(spec as typeof specs.local & typeof specs.onMaster, [], settings);
  if (problems[0])
    throw new SaltError(problems[0].code, problems[0].message, { span: locate(), help: problems[0].help });

  const listed = [bound.args ?? []].flat();
  if (!listed.every(isDict)) throw malformed('"args" must be a list of "name: value"', locate());
  const positional = bound.arg === undefined ? [] : [bound.arg].flat();
  const keywords: Dict = new Map([...bound.kwarg, ...(bound.kwargs ?? []), ...listed.flatMap((item) => [...item])]);
  const order =
    bound.order === 'last' ? Number.MAX_VALUE : bound.order === 'first' ? 0 : Number(bound.order ?? 2 ** 53);
  if (kind !== 'local') return [order, { id, kind, fun, arg: packArguments(positional, keywords) }];
  const { tgt, expr_form = 'glob', tgt_type = expr_form, ret, ret_config, ret_kwargs, timeout, metadata } = bound;
  const job = { tgt: targetText(tgt), tgt_type, ret: ret.join(','), ret_config, ret_kwargs, timeout, metadata };
  return [order, { id, kind, fun, arg: jobArguments(positional, keywords), job }];
}

function malformed(message: string, span: Span): SaltError {
  const help = 'a reaction is an ID over local.MODULE.FUNCTION, runner.MODULE.FUNCTION or wheel.MODULE.FUNCTION';
  return new SaltError('malformed-reaction', message, { span, help });
}

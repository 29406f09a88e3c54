import {
  type Args,
  implementStates,
  type Outcome,
  type StateContext,
  type StateImplementation,
  testStateSpecs,
} from '@salt-ts/catalog/internal';
import { isDict, isInt, SaltError, str, traverse, truthy, type Value } from '@salt-ts/core/internal';
import { reporting } from '../state/reporting.js';

type ArgsOf<K extends keyof typeof testStateSpecs> = Args<(typeof testStateSpecs)[K]['params']>;

const PRETENDED = { testing: { old: 'Unchanged', new: 'Something pretended to change' } };

const onWatch = reporting(({ triggers = [] }) => {
  const changed = triggers.map((low) => `${str(low.get('state') ?? null)}: ${str(low.get('__id__') ?? null)}`);
  return {
    outcome: { result: true, comment: 'Watch statement fired.', changes: { 'Requisites with changes': changed } },
  };
});

function testState<A>(look: Parameters<typeof reporting<A>>[0]): StateImplementation<A> {
  return { ...reporting(look), onWatch };
}

function fixed(result: boolean, changed: boolean): StateImplementation<{ comment?: string | undefined }> {
  return testState((_context, { comment = result ? 'Success!' : 'Failure!' }) => {
    const outcome = { result, comment, changes: changed ? PRETENDED : undefined };
    const forecast = `A real run would ${result ? 'succeed' : 'fail'} ${changed ? 'with' : 'without'} changes`;
    return { outcome, dryRun: { ...outcome, result: changed ? null : result, comment: forecast } };
  });
}

function chosen(argument: string, value: Value): boolean {
  if (typeof value === 'boolean') return value;
  if (str(value).toLowerCase() === 'random') return Math.random() < 0.5;
  throw new SaltError('invalid-argument', `"${argument}" must be True, False or Random, not ${str(value)}`);
}

function configured(args: ArgsOf<'configurable_test_state'>): { outcome: Outcome; dryRun: Outcome } {
  const [changed, result] = [chosen('changes', args.changes), chosen('result', args.result)];
  const outcome = { result, comment: args.comment, changes: changed ? PRETENDED : undefined, warnings: args.warnings };
  const forecast = args.allow_test_mode_failure && !result ? false : changed ? null : true;
  return { outcome, dryRun: { ...outcome, result: forecast, comment: args.comment || 'This is a test' } };
}

const KINDS = {
  present: ['anything', () => true],
  boolean: ['True or False', (value: Value) => typeof value === 'boolean'],
  // To Python a bool is an int.
  integer: ['a whole number', (value: Value) => isInt(value) || typeof value === 'boolean'],
  string: ['text', (value: Value) => typeof value === 'string'],
  listing: ['a list', Array.isArray],
  dictionary: ['a dict', isDict],
} as const;

async function checkPillar(context: StateContext, args: ArgsOf<'check_pillar'>): Promise<{ outcome: Outcome }> {
  const pillar = await context.pillar();
  const [wrong, right]: [string[], string[]] = [[], []];
  for (const kind of Object.keys(KINDS) as (keyof typeof KINDS)[]) {
    const [description, holds] = KINDS[kind];
    for (const key of args[kind]) {
      const value = traverse(pillar, key);
      if (value === undefined) wrong.push(`Pillar key "${key}" is missing.`);
      else if (!holds(value)) wrong.push(`Pillar key "${key}" must hold ${description}.`);
      else if (args.verbose) right.push(`Pillar key "${key}" is as asked.`);
    }
  }
  return { outcome: { result: wrong.length === 0, comment: [...wrong, ...right].join('\n') } };
}

export default implementStates(testStateSpecs, {
  nop: testState(() => ({ outcome: { result: true, comment: 'Success!' } })),
  succeed_without_changes: fixed(true, false),
  fail_without_changes: fixed(false, false),
  succeed_with_changes: fixed(true, true),
  fail_with_changes: fixed(false, true),
  configurable_test_state: testState((_context, args) => configured(args)),
  show_notification: testState((_context, { text }) => ({
    outcome: truthy(text) ? { result: true, comment: str(text) } : { result: false, comment: '"text" is empty' },
  })),
  check_pillar: testState(checkPillar),
});

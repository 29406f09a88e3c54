import { type Dict, equals, matchGlob, type Value } from '@salt-ts/core/internal';
import type { SettingsNode } from './settings-node.js';

/** The answer to a call that needs a host. */
export interface Fixture {
  readonly name: string;
  /** What the call's arguments must start with. */
  readonly args: readonly Value[];
  /** What must be among its keywords. */
  readonly kwargs: Dict;
  readonly returns: Value;
}

/** Reads `function: [{args, kwargs, returns}]`. */
export function readFixtures(node: SettingsNode): Fixture[] {
  return node.entries().flatMap(([name, answers]) => {
    if (!/^\w+\.\w+$/.test(name)) answers.refuse('is not the name of a function', 'write "module.function"');
    return answers.items().map((answer) => {
      const { args, kwargs, returns } = answer.fields(['args', 'kwargs', 'returns']);
      return {
        name,
        args: args?.items().map(({ value }) => value) ?? [],
        kwargs: kwargs?.dict() ?? new Map(),
        returns: (returns ?? answer.refuse('needs "returns" in each answer')).value,
      };
    });
  });
}

export function answers(fixture: Fixture, args: readonly Value[], kwargs: Dict): boolean {
  return (
    fixture.args.every((wanted, index) => fits(wanted, args[index])) &&
    [...fixture.kwargs].every(([key, wanted]) => fits(wanted, kwargs.get(key)))
  );
}

function fits(wanted: Value, given: Value | undefined): boolean {
  if (given === undefined) return false;
  return equals(wanted, given) || (typeof wanted === 'string' && typeof given === 'string' && matchGlob(wanted, given));
}

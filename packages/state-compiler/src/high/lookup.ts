import { didYouMean, placeOf, type Span, type Value } from '@salt-ts/core/internal';
import {
  argumentOf,
  type Declaration,
  type Entry,
  forEachArgument,
  type High,
  isSingleArgument,
  type State,
  statesOf,
} from './model.js';
import { refuse } from './report.js';

/** Beyond this many, searching every ID for a near miss would cost more than it helps. */
const MAX_SUGGESTIONS = 50;

/** Finds the states that `extend`, `use` and the `_in` requisites refer to. Each index is built on first use. */
export class Lookup {
  readonly #high: High;
  #byValue: Map<Value, Set<State>> | undefined;
  #bySls: Map<Value, State[]> | undefined;
  #suggestions = 0;

  constructor(high: High) {
    this.#high = high;
  }

  /** The state with that ID. Failing that, Salt takes each state of the module once for every argument equal to `name`. */
  find(module: string, name: string): State[] {
    const exact = this.#high.declarations.get(name)?.states.get(module);
    if (exact) return [exact];
    const candidates = this.#holding(name).filter((state) => state.module === module);
    return candidates.flatMap((state) =>
      state.entries.filter((entry) => isSingleArgument(entry) && entry.value === name).map(() => state),
    );
  }

  /** What a requisite that names no module means: the first state under that ID, or the first with that `name`. */
  findBare(name: string): State | undefined {
    const declaration = this.#high.declarations.get(name);
    if (declaration) return declaration.states.values().next().value;
    const hasName = (entry: Entry): boolean => argumentOf(entry, 'name') === name;
    return this.#holding(name).find((state) => state.entries.some(hasName));
  }

  inSls(sls: string): readonly State[] {
    if (!this.#bySls) {
      this.#bySls = new Map();
      for (const state of statesOf(this.#high)) {
        const key = state.declaration.labels.get('__sls__') ?? null;
        const states = this.#bySls.get(key);
        if (states) states.push(state);
        else this.#bySls.set(key, [state]);
      }
    }
    return this.#bySls.get(sls) ?? [];
  }

  /** The one declaration that is meant. When there is not exactly one, that is reported for `subject`. */
  findOne(module: string, name: string, subject: Reference): Declaration | undefined {
    const found = this.find(module, name);
    if (found.length === 1) return found[0]?.declaration;
    const lead = `${subject.what} refers to "${module}: ${name}"`;
    if (found.length > 1) {
      const ids = [...new Set(found)].map(({ declaration: { id, place } }) =>
        place ? `"${id}" at ${placeOf(place.span('key'))}` : `"${id}"`,
      );
      const message = `${lead}, which is no ID, and the value of ${found.length} arguments`;
      refuse(this.#high, 'ambiguous-target', message, subject.span(), `use the ID: ${ids.slice(0, 5).join(' or ')}`);
    } else if (!this.#high.incomplete && !this.#high.declarations.get(name)?.faulty) {
      refuse(this.#high, subject.code, `${lead}, which is not in this run`, subject.span(), this.advice(module, name));
    }
    return undefined;
  }

  advice(module: string | undefined, name: string): string | undefined {
    const modules = [...(this.#high.declarations.get(name)?.states.keys() ?? [])];
    if (modules.length > 0) return `did you mean "${modules[0]}: ${name}"?`;
    if (this.#suggestions++ >= MAX_SUGGESTIONS) return undefined;
    const states = statesOf(this.#high).filter((state) => module === undefined || state.module === module);
    const names = states.flatMap(({ declaration, entries }) => [
      declaration.id,
      ...entries.filter((entry) => entry.key === 'name').map((entry) => entry.value),
    ]);
    const candidates = names.filter((one) => typeof one === 'string');
    return didYouMean(name, candidates) ?? 'include the SLS that declares it';
  }

  /** Keeps the index true after `entry` was put in `state`. */
  note(state: State, entry: Entry): void {
    const byValue = this.#byValue;
    if (!byValue) return;
    forEachArgument(entry, (value) => {
      if (typeof value === 'string') byValue.set(value, (byValue.get(value) ?? new Set()).add(state));
    });
  }

  /** The states that have, or once had, an argument with this value. */
  #holding(value: string): State[] {
    if (!this.#byValue) {
      this.#byValue = new Map();
      for (const state of statesOf(this.#high)) {
        for (const entry of state.entries) this.note(state, entry);
      }
    }
    return [...(this.#byValue.get(value) ?? [])];
  }
}

/** The thing that names another state, for messages. */
export interface Reference {
  /** The code of the error when nothing is found. */
  readonly code: string;
  readonly what: string;
  readonly span: () => Span | undefined;
}

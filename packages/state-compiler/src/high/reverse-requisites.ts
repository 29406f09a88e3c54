import { isDict, type Span, str, type Value } from '@salt-ts/core/internal';
import type { Place } from '@salt-ts/fileserver/internal';
import { amend } from './extend.js';
import type { Lookup, Reference } from './lookup.js';
import {
  argumentEntry,
  type Entry,
  type High,
  isSingleArgument,
  itemPlace,
  type State,
  statesOf,
  valueOf,
} from './model.js';
import { kindOf, named, refuse, warn } from './report.js';

/** The arguments that change another state, or take from one. `listen_in` is not among them: it acts after the run. */
const REACHING = new Set<Value | undefined>([
  'require_in',
  'watch_in',
  'onfail_in',
  'onchanges_in',
  'prereq_in',
  'use_in',
  'prereq',
  'use',
]);
const NOT_INHERITED = new Set([...REACHING, 'require', 'watch', 'onfail', 'onfail_stop', 'onchanges', 'name', 'names']);

/** A state as a requisite names it. */
interface Target {
  readonly module: string;
  readonly name: string;
  readonly place: Place | undefined;
}

/** What is to be put into one state. */
interface Amendment {
  readonly reference: Reference;
  readonly entries: Entry[];
  readonly lists: Map<string, { items: Value[]; places: (Place | undefined)[] }>;
}

/** Turns `x_in` into `x` on the other state, pairs `prereq` with `prerequired`, and copies arguments for `use`. */
export function applyReverseRequisites(high: High, lookup: Lookup, disabled: ReadonlySet<Value>): void {
  const plan = new Plan(high, lookup);
  for (const state of statesOf(high)) {
    for (const entry of state.entries) {
      if (REACHING.has(entry.key) && !disabled.has(entry.key ?? null)) plan.read(state, entry, str(entry.key ?? null));
    }
  }
  plan.apply();
}

/** All amendments are worked out before any is made, which is why `use` does not pass on what was itself inherited. */
class Plan {
  readonly #high: High;
  readonly #lookup: Lookup;
  /** By the name as written, then by module. */
  readonly #amendments = new Map<string, Map<string, Amendment>>();

  constructor(high: High, lookup: Lookup) {
    this.#high = high;
    this.#lookup = lookup;
  }

  read(state: State, entry: Entry, kind: string): void {
    const value = valueOf(entry);
    const subject = `"${kind}" of ${named(state.declaration)}`;
    if (isDict(value)) {
      for (const [module, name] of value) {
        this.#link(targetOf(module, name, entry.place), forward(kind), ownTarget(state, entry.place), subject);
      }
    } else if (Array.isArray(value)) {
      // Salt goes over all the earlier items again for each new one, and the repeats show in the low data.
      let targets: Target[] = [];
      for (const [index, item] of value.entries()) {
        const read = this.#targets(item, itemPlace(entry, index), subject);
        if (!read) continue;
        if (isDict(item) && item.keys().next().value === 'sls') targets = read;
        else targets.push(...read);
        for (const target of value.length > MAX_REPEATED ? read : targets) this.#relate(state, kind, target, subject);
      }
    } else if (value !== null && kind !== 'prereq') {
      this.#ignore(`${subject} must be a list, not ${kindOf(value)}`, entry.place?.span());
    }
  }

  apply(): void {
    for (const [name, byModule] of this.#amendments) {
      // Salt looks the name up once, with the module that was mentioned first.
      const [[first, { reference }]] = [...byModule] as [[string, Amendment]];
      const declaration = this.#lookup.findOne(first, name, reference);
      for (const [module, amendment] of declaration ? byModule : []) {
        const state = declaration?.states.get(module);
        if (state) for (const entry of amendment.entries) amend(this.#high, this.#lookup, state, entry);
        else {
          const problem = `${amendment.reference.what} names "${module}: ${name}", but "${name}" was already taken to mean the ID "${declaration?.id}"`;
          this.#ignore(problem, amendment.reference.span(), 'name the state by its ID');
        }
      }
    }
  }

  #targets(item: Value, place: Place | undefined, subject: string): Target[] | undefined {
    if (!isDict(item)) {
      const state = this.#lookup.findBare(str(item));
      if (state) return [ownTarget(state, place)];
      this.#ignoreMissing(subject, undefined, str(item), place);
      return undefined;
    }
    const [[module, name = null] = []] = item;
    if (module === undefined) return undefined;
    if (module === 'sls') {
      const states = this.#lookup.inSls(str(name));
      if (states.length === 0)
        this.#ignore(`${subject} names the SLS "${str(name)}", which has no states in this run`, place?.span());
      return states.map((state) => ownTarget(state, place));
    }
    if (!str(module).includes('.')) return [targetOf(module, name, place)];
    const help = `did you mean "${str(module).split('.')[0]}"?`;
    refuse(this.#high, 'malformed-requisite', `${subject} names the function "${str(module)}"`, place?.span(), help);
    return undefined;
  }

  #relate(state: State, kind: string, target: Target, subject: string): void {
    const own = ownTarget(state, target.place);
    if (kind === 'prereq_in') this.#link(own, 'prerequired', target, subject);
    if (kind !== 'prereq' && forward(kind) !== 'use') return this.#link(target, forward(kind), own, subject);
    const others = this.#lookup.find(target.module, target.name);
    if (others.length === 0 && kind !== 'prereq')
      this.#ignoreMissing(subject, target.module, target.name, target.place);
    for (const other of others) {
      if (kind === 'prereq') this.#link(ownTarget(other, target.place), 'prerequired', own, subject);
      else if (kind === 'use') this.#inherit(state, other, target.place, subject);
      else this.#inherit(other, state, target.place, subject);
    }
  }

  /** Adds `other` to the `kind` list of `holder`. */
  #link(holder: Target, kind: string, other: Target, subject: string): void {
    const { entries, lists } = this.#amendment(holder, subject);
    let list = lists.get(kind);
    if (!list) {
      lists.set(kind, (list = { items: [], places: [] }));
      entries.push({ ...argumentEntry(kind, list.items, other.place), itemPlaces: list.places });
    }
    list.items.push(new Map<Value, Value>().set(other.module, other.name));
    list.places.push(other.place);
  }

  #inherit(heir: State, model: State, place: Place | undefined, subject: string): void {
    const own = new Set(heir.entries.filter(isSingleArgument).map((entry) => entry.key));
    const inherited = model.entries.filter(
      (entry) => isSingleArgument(entry) && !own.has(entry.key) && !NOT_INHERITED.has(entry.key),
    );
    this.#amendment(ownTarget(heir, place), subject).entries.push(...inherited);
  }

  #amendment({ module, name, place }: Target, what: string): Amendment {
    const byModule = this.#amendments.get(name) ?? new Map<string, Amendment>();
    const amendment: Amendment = byModule.get(module) ?? {
      reference: { code: 'missing-requisite', what, span: () => place?.span() },
      entries: [],
      lists: new Map(),
    };
    this.#amendments.set(name, byModule.set(module, amendment));
    return amendment;
  }

  #ignoreMissing(subject: string, module: string | undefined, name: string, place: Place | undefined): void {
    this.#ignore(
      `${subject} names "${name}", which is not in this run`,
      place?.span(),
      this.#lookup.advice(module, name),
    );
  }

  #ignore(problem: string, span: Span | undefined, help?: string): void {
    if (!this.#high.incomplete) warn(this.#high, 'ignored-requisite', `${problem}, so it has no effect`, span, help);
  }
}

/** The repeats change no run and grow with the square of a list's length, so a longer list goes without them. */
const MAX_REPEATED = 500;

function forward(kind: string): string {
  return kind.replace('_in', '');
}

function targetOf(module: Value, name: Value, place: Place | undefined): Target {
  return { module: str(module), name: str(name), place };
}

function ownTarget({ module, declaration }: State, place: Place | undefined): Target {
  return { module, name: declaration.id, place };
}

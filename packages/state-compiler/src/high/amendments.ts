import type { Value } from '@salt-ts/core/internal';
import type { Place } from '@salt-ts/fileserver/internal';
import { silencedBy } from './exclude.js';
import { amend } from './extend.js';
import type { Lookup, Reference } from './lookup.js';
import { argumentEntry, type Declaration, type Entry, type High, type State } from './model.js';
import { warn } from './report.js';

/** A state as a requisite names it. */
export interface Target {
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

/** All that is aimed at one name, as it was written. */
interface Batch {
  readonly byModule: Map<string, Amendment>;
  readonly authors: { readonly declaration: Declaration; readonly reference: Reference }[];
}

export function targetFor({ module, declaration }: State, place: Place | undefined): Target {
  return { module, name: declaration.id, place };
}

/** Changes to states, all worked out before any is made. That is why `use` does not pass on what it inherited. */
export class Amendments {
  readonly #batches = new Map<string, Batch>();

  /** Adds `other` to the `kind` list of `holder`. `what` names the cause, for messages. */
  link(holder: Target, kind: string, other: Target, what: string): void {
    const { entries, lists } = this.#amendment(holder, what);
    let list = lists.get(kind);
    if (!list) {
      lists.set(kind, (list = { items: [], places: [] }));
      entries.push({ ...argumentEntry(kind, list.items, other.place), itemPlaces: list.places });
    }
    list.items.push(new Map<Value, Value>().set(other.module, other.name));
    list.places.push(other.place);
  }

  /** As `link`, for a requisite that excluding the SLS of `author` takes back. */
  linkBack(holder: Target, kind: string, author: State, what: string): void {
    this.link(holder, kind, targetFor(author, holder.place), what);
    const { authors } = this.#batch(holder.name);
    const { declaration } = author;
    if (authors.at(-1)?.declaration !== declaration)
      authors.push({ declaration, reference: referenceTo(holder, what) });
  }

  add(holder: Target, entries: readonly Entry[], what: string): void {
    this.#amendment(holder, what).entries.push(...entries);
  }

  apply(high: High, lookup: Lookup): void {
    const isSilenced = silencedBy(high);
    const ignore = ({ what, span }: Reference, why: string, help: string): void =>
      warn(high, 'ignored-requisite', `${what} has no effect: ${why}`, span(), help);

    // Salt treats a batch as one `extend`: found by its first module, and belonging to its last author.
    for (const [name, { byModule, authors }] of this.#batches) {
      const [[module, first] = []] = byModule;
      const declaration = module !== undefined && first && lookup.findOne(module, name, first.reference);
      if (!declaration) continue;
      const last = authors.at(-1)?.declaration;
      if (last && isSilenced(last)) {
        for (const { reference } of authors.filter((author) => !isSilenced(author.declaration))) {
          ignore(reference, `the excluded "${last.id}" names "${name}" too`, `write the requisite on "${name}" itself`);
        }
        continue;
      }
      for (const [one, { entries, reference }] of byModule) {
        const state = declaration.states.get(one);
        if (state) for (const entry of entries) amend(high, lookup, state, entry);
        else
          ignore(reference, `"${name}" already means the ID "${declaration.id}", which has no "${one}"`, 'use the ID');
      }
    }
  }

  #batch(name: string): Batch {
    let batch = this.#batches.get(name);
    if (!batch) this.#batches.set(name, (batch = { byModule: new Map(), authors: [] }));
    return batch;
  }

  #amendment(holder: Target, what: string): Amendment {
    const { byModule } = this.#batch(holder.name);
    let amendment = byModule.get(holder.module);
    if (!amendment) {
      amendment = { reference: referenceTo(holder, what), entries: [], lists: new Map() };
      byModule.set(holder.module, amendment);
    }
    return amendment;
  }
}

function referenceTo({ place }: Target, what: string): Reference {
  return { code: 'missing-requisite', what, span: () => place?.span() };
}

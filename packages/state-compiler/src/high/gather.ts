import type { Context } from '@salt-ts/catalog/internal';
import { diagnosticsOf, type Dict, isDict, SaltError, str, truthy, type Value } from '@salt-ts/core/internal';
import { Place, resolveRelative, type SlsFile, type SlsTree } from '@salt-ts/fileserver/internal';
import type { LoadedSls } from '../types.js';
import { declareAll } from './declare.js';
import { argumentEntry, type Declaration, type High } from './model.js';
import { kindOf, refuse } from './report.js';

const FIRST_AUTOMATIC_ORDER = 10_000;

interface Visit extends LoadedSls {
  readonly includes: LoadedSls[];
}

/** Who asks for an SLS, and where. */
interface Cause {
  readonly place?: Place | undefined;
  readonly includedBy?: LoadedSls | undefined;
}

/** Renders SLS files and those that they include, once each, into one `High`. */
export class Gatherer {
  readonly loaded: LoadedSls[] = [];
  readonly #context: Context;
  readonly #tree: SlsTree;
  readonly #high: High;
  readonly #variables: Dict | undefined;
  readonly #seen = new Map<string, LoadedSls | undefined>();
  #nextOrder = FIRST_AUTOMATIC_ORDER;
  readonly #stateconfOverrides = new Map<string, Dict>();

  constructor(context: Context, tree: SlsTree, high: High, variables: Dict | undefined) {
    this.#context = context;
    this.#tree = tree;
    this.#high = high;
    this.#variables = variables;
  }

  /** One at a time, since a template may change the pillar or grains that the next one reads. */
  async add(pattern: string, saltenv: string, cause: Cause): Promise<LoadedSls[]> {
    const found: LoadedSls[] = [];
    for (const name of await this.#tree.expand(pattern, saltenv)) {
      const key = `${saltenv}:${name}`;
      if (!this.#seen.has(key)) await this.#find(name, saltenv, cause);
      const sls = this.#seen.get(key);
      if (sls) found.push(sls);
    }
    return found;
  }

  async addFile(file: SlsFile, { place, includedBy }: Cause): Promise<void> {
    const { name, saltenv, path, source } = file;
    const visit: Visit = { name, saltenv, path, reason: () => place?.span(), includedBy, includes: [] };
    this.#seen.set(`${saltenv}:${name}`, visit);
    this.loaded.push(visit);
    try {
      const rendered = await this.#tree.render(this.#context, source, {
        saltenv,
        path,
        sls: name,
        variables: this.#variables,
        stateconfOverrides: this.#stateconfOverrides,
      });
      if (truthy(rendered.data)) await this.#take(visit, rendered.data, new Place(rendered.locate));
    } catch (error) {
      this.#giveUp(error, visit);
    }
  }

  async #find(name: string, saltenv: string, cause: Cause): Promise<void> {
    this.#seen.set(`${saltenv}:${name}`, undefined);
    try {
      const file = await this.#tree.read(name, saltenv);
      if (!file) throw new SaltError([await this.#tree.missing(name, saltenv, cause.place?.span())]);
      await this.addFile(file, cause);
    } catch (error) {
      this.#giveUp(error, cause.includedBy);
    }
  }

  #giveUp(error: unknown, within: LoadedSls | undefined): void {
    const trail = ancestry(within).flatMap((sls) => sls.reason() ?? []);
    for (const one of diagnosticsOf(error))
      this.#high.diagnostics.push({ ...one, chain: [...(one.chain ?? []), ...trail] });
    this.#high.incomplete = true;
  }

  async #take(sls: Visit, data: Value, top: Place): Promise<void> {
    if (!isDict(data)) {
      const message = `the SLS "${sls.name}" must be a dict of IDs, not ${kindOf(data)}`;
      throw new SaltError('malformed-sls', message, { span: top.span() });
    }
    const labels = new Map<string, Value>().set('__sls__', sls.name).set('__env__', sls.saltenv);
    const includers = ancestry(sls.includedBy).map((one) => one.name);
    if (includers.length > 0) labels.set('__sls_included_from__', includers);
    const declared = declareAll(this.#high, data, labels, top);
    const includes = data.get('include');
    if (includes !== undefined) await this.#include(sls, includes, top.at('include'));
    if (truthy(this.#context.opts.get('state_auto_order') ?? true)) this.#number(declared);
  }

  async #include(sls: Visit, list: Value, listPlace: Place): Promise<void> {
    const malformed = (place: Place, message: string, help?: string): void => {
      refuse(this.#high, 'malformed-include', message, place.span('key'), help);
      this.#high.incomplete = true;
    };
    if (!Array.isArray(list)) {
      return malformed(listPlace, `"include" in SLS "${sls.name}" must be a list, not ${kindOf(list)}`);
    }
    for (const [index, item] of list.entries()) {
      const place = listPlace.at(index);
      const [saltenv, written] = isDict(item) ? ([...item].at(-1) ?? []) : [sls.saltenv, item];
      const pattern = typeof written === 'string' ? resolveRelative(written, sls) : undefined;
      if (pattern !== undefined) {
        for (const one of await this.add(pattern, str(saltenv ?? null), { place, includedBy: sls }))
          sls.includes.push(one);
      } else if (typeof written === 'string') {
        malformed(place, `"${written}" in SLS "${sls.name}" leads above the top of the tree`, 'use fewer dots');
      } else malformed(place, `an include in SLS "${sls.name}" must be "name" or "environment: name"`);
    }
  }

  /** Called after the includes, so that included states come first. */
  #number(declarations: readonly Declaration[]): void {
    for (const { states } of declarations) {
      for (const { module, entries } of states.values()) {
        if (module.startsWith('_')) continue;
        if (!entries.some((entry) => entry.key === 'order')) entries.push(argumentEntry('order', this.#nextOrder++));
      }
    }
  }
}

/** An SLS, then the one that included it, and so on. */
function ancestry(sls: LoadedSls | undefined): LoadedSls[] {
  const line: LoadedSls[] = [];
  for (let one = sls; one; one = one.includedBy) line.push(one);
  return line;
}

import type { Context } from '@salt-ts/catalog/internal';
import {
  deepCopy,
  type Diagnostic,
  diagnosticsOf,
  type Dict,
  hasWildcard,
  isDict,
  type MergeOptions,
  SaltError,
  str,
  truthy,
  typeName,
  type Value,
} from '@salt-ts/core/internal';
import { Place, resolveRelative, type SlsFile, type SlsTree } from '@salt-ts/fileserver/internal';
import { emptyLike, mergeStacks, nestUnder, type Stack, stackOf } from './layers.js';
import type { Assignment } from './top.js';
import type { PillarDiagnostic } from './types.js';

export interface PillarJob {
  readonly context: Context;
  readonly tree: SlsTree;
  readonly merging: MergeOptions;
  readonly diagnostics: PillarDiagnostic[];
  readonly extra?: Dict | undefined;
}

interface Include {
  readonly pattern: string;
  readonly keys: readonly string[];
  readonly defaults: Dict | undefined;
  readonly place: Place;
}

/** One stack for each SLS that the top files list, in order. */
export async function readTree(job: PillarJob, assignments: readonly Assignment[]): Promise<Stack[]> {
  const stacks: Stack[] = [];
  for (const assignment of assignments) stacks.push(...(await new EnvironmentReader(job, assignment).read()));
  return stacks;
}

/** The same job, whose templates and targets see a copy of `data` as the pillar. */
export function withPillar(job: PillarJob, data: Dict): PillarJob {
  const pillar = deepCopy(data);
  return { ...job, context: { ...job.context, pillar: async () => pillar } };
}

/** Reads the pillar files of one environment. */
class EnvironmentReader {
  readonly #job: PillarJob;
  readonly #assignment: Assignment;
  /** Each file's own data. As in Salt, a second `include` of a file gets this: no new defaults, none of its includes. */
  readonly #seen = new Map<string, Stack | undefined>();

  constructor(job: PillarJob, assignment: Assignment) {
    this.#job = job;
    this.#assignment = assignment;
  }

  /** One stack for each SLS that the top file lists, in order. */
  async read(): Promise<Stack[]> {
    const stacks: Stack[] = [];
    for (const item of this.#assignment.items) {
      for (const name of await this.#job.tree.expand(item.name, this.#assignment.saltenv)) {
        const stack = await this.#load(name, undefined, item.place ? [item.place] : []);
        if (stack) stacks.push(stack);
      }
    }
    return stacks;
  }

  /** `trail` is the include that asked for it, then the ones before, up to the top file. */
  async #load(name: string, variables: Dict | undefined, trail: readonly Place[]): Promise<Stack | undefined> {
    const { context, tree, diagnostics } = this.#job;
    const { saltenv, optional } = this.#assignment;
    try {
      const file = await tree.read(name, saltenv);
      if (!file) {
        if (!optional.has(name)) await this.#reportMissing(name, trail);
        return undefined;
      }
      this.#seen.set(name, undefined);
      const rendered = await tree.render(context, file.source, { saltenv, path: file.path, sls: name, variables });
      return truthy(rendered.data)
        ? await this.#stack(file, rendered.data, new Place(rendered.locate), variables, trail)
        : undefined;
    } catch (error) {
      const summary = `the pillar SLS "${name}" could not be rendered`;
      diagnostics.push(...diagnosticsOf(error).map((one) => ({ ...withTrail(one, trail), summary })));
      return undefined;
    }
  }

  async #reportMissing(name: string, [place, ...trail]: readonly Place[]): Promise<void> {
    const missing = await this.#job.tree.missing(name, this.#assignment.saltenv, place?.span());
    const message = missing.message.replace('no SLS', 'no pillar SLS');
    this.#job.diagnostics.push({ ...withTrail(missing, trail), message, summary: message });
  }

  async #stack(
    file: SlsFile,
    data: Value,
    place: Place,
    inherited: Dict | undefined,
    trail: readonly Place[],
  ): Promise<Stack> {
    if (!isDict(data)) throw malformed(place, `the pillar SLS "${file.name}" must be a dict, not a ${typeName(data)}`);
    const values = emptyLike(data);
    for (const [key, value] of data) if (key !== 'include') values.set(key, value);
    const own = stackOf(values, { file, place });
    this.#seen.set(file.name, own);
    if (!data.has('include')) return own;

    const included: Stack[] = [];
    let variables = inherited;
    for (const include of includesOf(data.get('include') ?? null, place.at('include'))) {
      // Defaults stay in force for the plain names after them, and for the includes of those.
      variables = include.defaults ?? variables;
      for (const name of await this.#resolve(include, file)) {
        const seen = this.#seen.has(name);
        const stack = seen ? this.#seen.get(name) : await this.#load(name, variables, [include.place, ...trail]);
        if (stack && stack.data.size > 0) included.push(nestUnder(include.keys, stack));
      }
    }
    const includesWin = truthy(this.#job.context.opts.get('pillar_includes_override_sls'));
    return mergeStacks(includesWin ? [own, ...included] : [...included, own], this.#job.merging);
  }

  async #resolve({ pattern, place }: Include, from: SlsFile): Promise<string[]> {
    const full = resolveRelative(pattern, from);
    if (full === undefined) throw malformed(place, `"${pattern}" leads above the top of the pillar tree`);
    if (full === pattern) return this.#job.tree.expand(pattern.replaceAll('/', '.'), from.saltenv);
    // Salt reads ".name" both ways: from the top of the tree, and then beside the including file.
    const atTop = await this.#existing(pattern.replace(/^\.+/, ''), from.saltenv);
    const beside = pattern.startsWith('..') && atTop.length > 0 ? [] : await this.#existing(full, from.saltenv);
    return atTop.length + beside.length > 0 ? [...atTop, ...beside] : [full];
  }

  async #existing(pattern: string, saltenv: string): Promise<string[]> {
    const { tree } = this.#job;
    const name = pattern.replaceAll('/', '.');
    if (hasWildcard(name)) return tree.matching(name, saltenv);
    return (await tree.read(name, saltenv)) ? [name] : [];
  }
}

function includesOf(list: Value, place: Place): Include[] {
  if (!Array.isArray(list)) throw malformed(place, '"include" must be a list of SLS names');
  return list.map((item, index) => {
    const at = place.at(index);
    if (typeof item === 'string') return { pattern: item, keys: [], defaults: undefined, place: at };
    const [[pattern, options] = []] = isDict(item) ? item : [];
    const defaults = isDict(options) ? (options.get('defaults') ?? new Map()) : undefined;
    if (typeof pattern !== 'string' || !isDict(options) || !isDict(defaults)) {
      throw malformed(at, 'an include is an SLS name, or a name with a dict of "key" and "defaults" under it');
    }
    const key = options.get('key') ?? null;
    return { pattern, keys: truthy(key) ? str(key).split(':') : [], defaults, place: at };
  });
}

function malformed(place: Place, message: string): SaltError {
  return new SaltError('malformed-pillar', message, { span: place.span() });
}

function withTrail(diagnostic: Diagnostic, trail: readonly Place[]): Diagnostic {
  return { ...diagnostic, chain: [...(diagnostic.chain ?? []), ...trail.map((place) => place.span())] };
}

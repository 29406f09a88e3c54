import type { FileClient, Spec } from '@salt-ts/catalog/internal';
import { runners, wheels } from '@salt-ts/control-plane/internal';
import { type Diagnostic, didYouMean, equals, type Span, type Value } from '@salt-ts/core/internal';
import { layeredFileClient } from '@salt-ts/fileserver/internal';
import { isRenderer } from '@salt-ts/renderer/internal';
import { KnownNames } from '@salt-ts/state-compiler/internal';
import type { Findings, Note, Where } from './findings.js';
import type { Kind } from './report.js';

/** An argument as it is written. Its value is undefined when only a render can tell it. */
export interface Written {
  readonly name: string;
  readonly value: Value | undefined;
  readonly span: Span;
}

const THERE = 'salt-ts has it';
const OWN_FOLDERS = { function: '_modules', state: '_states' };

/** Gives the verdict on each name that a config or a tree uses. */
export class Names {
  readonly #findings: Findings;
  readonly #known: Readonly<Record<'function' | 'state', KnownNames>>;
  readonly #hasPlugins: boolean;

  constructor(findings: Findings, files: FileClient = layeredFileClient([]), hasPlugins = false) {
    this.#findings = findings;
    this.#known = { function: new KnownNames('functions', files), state: new KnownNames('states', files) };
    this.#hasPlugins = hasPlugins;
  }

  isKnown(kind: 'function' | 'state', name: string): Promise<boolean> {
    return this.#known[kind].has(name);
  }

  /** Resolves to the spec when ours is the one that would run. */
  async use(kind: 'function' | 'state', name: string, where: Where): Promise<Spec | undefined> {
    const known = this.#known[kind];
    if (await known.isOwn(name)) {
      this.#findings.add('works', { kind, name, message: `the tree has it in ${OWN_FOLDERS[kind]}` }, where);
      return undefined;
    }
    const spec = await known.specs.find(name);
    if (spec) this.#findings.add('works', { kind, name, message: THERE }, where);
    else if (await known.has(name)) {
      const help = `a file in ${OWN_FOLDERS[kind]} can provide it`;
      this.lack({ kind, name, message: 'Salt has it and salt-ts does not', help }, where);
    } else {
      const note = {
        kind,
        name,
        message: 'it is not in salt-ts, Salt 3007 or the tree',
        help: await known.suggest(name),
      };
      // In a module that exists, it is a slip or a branch for an older Salt, and fails there too.
      if ((await known.within(name.split('.')[0] ?? '')).length > 0) this.#findings.add('warning', note, where);
      else
        this.lack(
          { ...note, help: note.help ?? 'it may come from an extension, or from a tree that was not read' },
          where,
        );
    }
    return spec;
  }

  async useOnMaster(family: 'runner' | 'wheel', name: string, where: Where): Promise<void> {
    const registry = family === 'runner' ? runners : wheels;
    const note = { kind: 'runner', name: family === 'wheel' ? `wheel.${name}` : name } as const;
    if (await registry.find(name)) this.#findings.add('works', { ...note, message: THERE }, where);
    else {
      const help = didYouMean(name, await registry.names(name.split('.')[0])) ?? 'a plug-in can provide it';
      this.lack({ ...note, message: 'salt-ts does not have it', help }, where);
    }
  }

  /** Takes a pipeline as a shebang or the setting `renderer` has it. */
  useRenderers(pipeline: string, where: Where): void {
    for (const name of renderersIn(pipeline)) this.useIf(isRenderer(name), 'renderer', name, where);
  }

  /** For a kind of thing that a plug-in can add. */
  useIf(exists: boolean, kind: Kind, name: string, where: Where, help?: string): boolean {
    if (exists) this.#findings.add('works', { kind, name, message: THERE }, where);
    else this.lack({ kind, name, message: 'salt-ts does not have it', help }, where);
    return exists;
  }

  /** Reports the arguments that Salt has and ours refuses. */
  refuseUnsupported(spec: Spec, written: readonly Written[]): void {
    for (const { name, value, span } of written) {
      const param = Object.hasOwn(spec.params, name) ? spec.params[name] : undefined;
      if (param?.role !== 'unsupported') continue;
      if (value === null || (value !== undefined && equals(value, param.fallback ?? null))) continue;
      const message = "salt-ts refuses any value but Salt's default";
      this.#findings.add(
        'unsupported',
        { kind: 'argument', name: `${spec.name}:${name}`, message, help: param.doc },
        span,
      );
    }
  }

  /** Plug-ins are code, and are not loaded. So where there are any, a missing name proves nothing. */
  lack(note: Note, where: Where): void {
    const message = `${note.message}, unless a plug-in adds it`;
    if (this.#hasPlugins) this.#findings.add('unchecked', { ...note, message }, where);
    else this.#findings.add('unsupported', note, where);
  }

  lackAs(kind: Kind, name: string, { message, help, span }: Diagnostic, where?: Where): void {
    this.lack({ kind, name, message, help }, span ?? where);
  }
}

export function renderersIn(pipeline: string): string[] {
  return pipeline.split('|').map((part) => part.trim().split(/\s/)[0] ?? '');
}

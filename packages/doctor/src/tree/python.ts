import { join } from 'node:path';
import { builtInSpecs } from '@salt-ts/catalog/internal';
import { matchGlob, once, type Source } from '@salt-ts/core/internal';
import { expandGlob, parseSaltUrl } from '@salt-ts/fileserver/internal';
import { forwardedName, moduleNamesIn, providedModules } from '@salt-ts/python/internal';
import { checkInterpreter } from './interpreter.js';
import { COMPUTED } from './outline.js';
import { type Import, namesBoundIn, type PythonUses, type Reference, usesOf } from './python-source.js';
import { readSource } from './sources.js';
import type { Scope } from './tree.js';

const RUN_FOLDERS = new Set(['_modules', '_states', '_grains', '_utils']);
const NOT_RUN = {
  kind: 'python',
  message: 'Python in this folder is not run',
  help: 'write a plug-in in its place',
} as const;
const OTHER_FOLDERS = new Set(
  `auth beacons cache clouds engines executors fileserver log_handlers matchers netapi output pillar pkgdb pkgfiles
  proxy queues renderers returners roster runners sdb serializers thorium tokens tops wheel wrapper`
    .split(/\s+/)
    .map((kind) => `_${kind}`),
);

const provided = once(() => new Map(Array.from(providedModules(), ([name, text]) => [name, namesBoundIn(text)])));

/** Some of Salt's functions are there for Python alone. */
function isPythonOnly(name: string): boolean {
  const [module, member = ''] = name.split('.');
  return provided().get(`salt.modules.${module}`)?.has(member) ?? false;
}

/** Judges the Python of one tree by its text. */
export class PythonCheck {
  readonly #scope: Scope;
  readonly #code: { source: Source; uses: PythonUses }[] = [];
  /** What one file of the tree can import of the others. */
  readonly #neighbours = new Set<string>();
  readonly #utilities = new Set<string>();

  constructor(scope: Scope) {
    this.#scope = scope;
  }

  /** `path` is under a root, such as `_modules/site.py`. */
  async addModule(path: string, file: string): Promise<void> {
    const { findings } = this.#scope;
    const [folder = '', stem = ''] = path.split(/[/.]/);
    if (OTHER_FOLDERS.has(folder)) findings.add('unsupported', { ...NOT_RUN, name: folder }, file);
    const source = RUN_FOLDERS.has(folder) ? await readSource(file, findings) : undefined;
    if (!source) return;
    const { functions } = this.addCode(source);
    this.#neighbours.add(stem);
    for (const module of folder === '_utils' ? moduleNamesIn(stem, source.text) : []) {
      for (const name of namesBoundIn(source.text)) this.#utilities.add(`${module}.${name}`);
    }
    findings.add('works', { kind: 'python', name: folder, message: "it runs in the host's Python" }, file);
    if (folder === '_modules') await this.#noteReplacements(moduleNamesIn(stem, source.text), functions);
  }

  async #noteReplacements(modules: readonly string[], functions: readonly Reference[]): Promise<void> {
    const builtIn = builtInSpecs();
    for (const module of modules.filter((one) => builtIn.states.modules().includes(one))) {
      const replaced = await builtIn.functions.names(module);
      const message = `the built-in ${module} states do their own work, and do not call the tree's functions`;
      for (const { span } of functions.filter(({ name }) => replaced.includes(`${module}.${name}`)))
        this.#scope.findings.add('differs', { kind: 'python', name: `_modules:${module}`, message }, span);
    }
  }

  /** A source of a state with `template: py`. It may be a folder, and a template may work out parts of its path. */
  async addTemplates(url: string): Promise<void> {
    const { tree, findings } = this.#scope;
    const place = parseSaltUrl(url.replaceAll(COMPUTED, '*'), '');
    if (!place) return;
    const isComputed = url.includes(COMPUTED);
    for (const saltenv of await tree.files.environments()) {
      const paths = (await findings.attempt('file', 'roots', undefined, () => tree.files.listFiles(saltenv))) ?? [];
      for (const path of paths.filter((one) => matchGlob(place.path, one) || one.startsWith(join(place.path, '/')))) {
        const file = await findings.attempt('file', 'roots', undefined, () => tree.files.localPath(path, saltenv));
        if (file === undefined || this.#code.some(({ source }) => source.file === file)) continue;
        const source = await readSource(file, findings);
        if (source && (!isComputed || /^def run\b/m.test(source.text))) this.addCode(source);
      }
    }
  }

  /** Salt's master also loads what an operator has put in `extension_modules`. */
  addExtensionModules(): void {
    const { tree, findings } = this.#scope;
    const name = 'extension_modules';
    const config = tree.owners.find(({ role, written }) => role === 'master' && written.has(name))?.config;
    if (!config) return;
    for (const folder of OTHER_FOLDERS) {
      for (const file of expandGlob(join(config.text(name), folder.slice(1), '*.py')))
        findings.add('unsupported', { ...NOT_RUN, name: `${name}/${folder.slice(1)}` }, file);
    }
  }

  addCode(source: Source): PythonUses {
    const uses = usesOf(source);
    this.#code.push({ source, uses });
    return uses;
  }

  /** Call this once every file has been added. */
  async conclude(): Promise<void> {
    const { names } = this.#scope;
    const foreign: Import[] = [];
    for (const { uses } of this.#code) {
      for (const one of uses.imports) {
        const [top = ''] = one.name.split('.');
        if (top === 'salt') await this.#useSalt(one, one.isGuarded);
        else if (!this.#neighbours.has(top)) foreign.push({ ...one, name: top });
      }
      const guarded = uses.imports.filter(({ isGuarded }) => isGuarded);
      for (const one of uses.saltNames) {
        await this.#useSalt(
          one,
          guarded.some(({ name }) => `${one.name}.`.startsWith(`${name}.`)),
        );
      }
      for (const { table, name, span } of uses.lookups) {
        if (table === 'salt' && isPythonOnly(name)) await this.#useSalt({ name: `salt.modules.${name}`, span }, false);
        else if (table !== 'utils') await names.use(table === 'salt' ? 'function' : 'state', name, span);
        else if (!this.#utilities.has(name)) await this.#useSalt({ name: `salt.utils.${name}`, span }, false);
      }
    }
    if (this.#code.length > 0) await checkInterpreter(this.#scope, foreign, this.#code[0]?.source.file);
  }

  async #useSalt({ name, span }: Reference, isGuarded: boolean): Promise<void> {
    const { findings, names } = this.#scope;
    const parts = name.split('.');
    const [, family, module, member] = parts;
    const isForwarded = family === 'states' || (family === 'modules' && !isPythonOnly(`${module}.${member}`));
    if (isForwarded && !member?.startsWith('_')) {
      if (module === undefined || member === undefined) return;
      await names.use(family === 'modules' ? 'function' : 'state', forwardedName(module, member), span);
      return;
    }
    const depth = parts.findLastIndex((_, index) => provided().has(parts.slice(0, index + 1).join('.'))) + 1;
    const isThere =
      depth === parts.length ||
      provided()
        .get(parts.slice(0, depth).join('.'))
        ?.has(parts[depth] ?? '');
    // The module that is missing, or the member of one that is there.
    const note = { kind: 'import', name: parts.slice(0, member?.startsWith('_') ? 4 : depth + 1).join('.') } as const;
    if (isThere) findings.add('works', { ...note, message: 'salt-ts provides it' }, span);
    else if (isGuarded)
      findings.add('differs', { ...note, message: 'salt-ts does not provide it, so its "try" fails' }, span);
    else findings.add('unsupported', { ...note, message: 'salt-ts does not provide it' }, span);
  }
}

import { builtInSpecs, type FileClient, type Registry, type Spec } from '@salt-ts/catalog/internal';
import { didYouMean, once } from '@salt-ts/core/internal';

type Members = ReadonlyMap<string, readonly string[]>;

const KINDS = {
  functions: { folder: '_modules/', salt: once(async () => parse(await import('./salt-function-names.js'))) },
  states: { folder: '_states/', salt: once(async () => parse(await import('./salt-state-names.js'))) },
};

const specs = once(builtInSpecs);

function parse(list: { default: string }): Members {
  const lines = list.default.trim().split(/\n(?! )/);
  return new Map(lines.map((line) => line.split(/:?\s+/)).map(([module = '', ...members]) => [module, members]));
}

/** Every function or state that a tree may rightly name: ours, Salt's and the tree's own. */
export class KnownNames {
  readonly specs: Registry<Spec>;
  readonly #salt: () => Promise<Members>;
  readonly #own: () => Promise<Members>;

  constructor(kind: keyof typeof KINDS, files: FileClient) {
    this.specs = specs()[kind];
    this.#salt = KINDS[kind].salt;
    this.#own = once(() => modulesUnder(files, KINDS[kind].folder));
  }

  async has(name: string): Promise<boolean> {
    return (await this.specs.find(name)) !== undefined || (await this.isOwn(name)) || holds(await this.#salt(), name);
  }

  async isOwn(name: string): Promise<boolean> {
    return holds(await this.#own(), name);
  }

  /** The full names in one module. */
  async within(module: string): Promise<string[]> {
    const members = [await this.#salt(), await this.#own()].flatMap((all) => all.get(module) ?? []);
    return [...new Set([...(await this.specs.names(module)), ...members.map((member) => `${module}.${member}`)])];
  }

  async suggest(name: string): Promise<string | undefined> {
    const [module = '', member = ''] = name.split('.');
    const siblings = await this.within(module);
    if (siblings.length > 0) return didYouMean(name, siblings);
    const modules = [...(await this.#salt()), ...(await this.#own())].filter(([, all]) => all.includes(member));
    return didYouMean(
      name,
      modules.map(([one]) => `${one}.${member}`),
    );
  }
}

function holds(members: Members, name: string): boolean {
  const dot = name.indexOf('.');
  return members.get(name.slice(0, Math.max(0, dot)))?.includes(name.slice(dot + 1)) ?? false;
}

/** A function of Python or JavaScript, a name that is assigned or imported, or the alias of one. */
const MEMBER =
  /\b(?:def|function|const|import|as)\s+(\w+)|^\s*(?:async\s+)?(\w+)\s*(?:=|:|\(.*\{$)|["']\w+["']\s*:\s*["'](\w+)["']/gm;

/** The code is read and never run, so whatever looks like a member counts as one. */
async function modulesUnder(files: FileClient, folder: string): Promise<Members> {
  const modules = new Map<string, string[]>();
  for (const saltenv of await files.environments()) {
    for (const path of await files.listFiles(saltenv, folder)) {
      if (!/\.(?:py|[cm]?[jt]s)$/.test(path)) continue;
      const text = (await files.readSource(path, saltenv).catch(() => undefined))?.text ?? '';
      const members = Array.from(text.matchAll(MEMBER), (match) => match[1] ?? match[2] ?? match[3] ?? '');
      const virtual = text.matchAll(/(?:__virtualname__\s*=|\breturn)\s*["'](\w+)["']\s*$/gm);
      const [stem = ''] = path.slice(folder.length).split(/[./]/);
      for (const name of [stem, ...Array.from(virtual, (match) => match[1] ?? '')]) {
        modules.set(name, [...(modules.get(name) ?? []), ...members]);
      }
    }
  }
  return modules;
}

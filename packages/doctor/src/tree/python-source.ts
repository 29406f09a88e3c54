import type { Source, Span } from '@salt-ts/core/internal';

/** A dotted name that some Python uses. */
export interface Reference {
  readonly name: string;
  readonly span: Span;
}

export interface Import extends Reference {
  /** Within a `try`, so the code may do without it. */
  readonly isGuarded: boolean;
}

export interface PythonUses {
  /** `from a import b` is `a.b`. Relative imports are left out. */
  readonly imports: Import[];
  /** Dotted names under `salt`, with any alias spelled out. */
  readonly saltNames: Reference[];
  /** What is looked up in `__salt__`, `__states__` or `__utils__` by a constant. */
  readonly lookups: (Reference & { readonly table: string })[];
  /** The functions that are defined at the top level. */
  readonly functions: Reference[];
}

const STRING_OR_COMMENT = /#.*|("""|''')(?:\\[^]|[^\\])*?\1|(["'])(?:\\[^]|[^\\\n])*?\2/g;
const IMPORT = /(?<=^|[:;])[ \t]*(?:from[ \t]+([\w.]+)[ \t]+)?import\b[ \t]*(\([^)]*\)|(?:\\\n|[^\n;])+)/gm;
const TREE_IMPORT = /^[ \t]*(?:from|import)[ \t]+salt:\/\/.*/gm;
const MEMBER = /([\w.]+|\*)(?:[\s\\]+as[\s\\]+(\w+))?/g;
const LOOKUP = /\b__(salt|states|utils)__(?:\[\s*["']|\.)/g;
const DEFINITION = /^[ \t]*(?:(?:async +)?def|class) +(\w+)|^[ \t]*([\w, ]+?) *(?::[^=\n]*)?=(?!=)/gm;

/** Reads Python by its text, and runs none of it. */
export function usesOf(source: Source): PythonUses {
  const code = codeOf(source.text).replace(TREE_IMPORT, blank);
  const at = (name: string, start: number): Reference => ({ name, span: { source, start, end: start + name.length } });
  const imported = importsIn(code);
  const aliases = new Map([['salt', 'salt']]);
  for (const { name, alias } of imported) if (alias !== undefined && /^salt\b/.test(name)) aliases.set(alias, name);
  const bindsSalt = imported.some(({ name, alias }) => alias === undefined && /^salt\b/.test(name));
  const body = code.replace(IMPORT, blank);
  return {
    imports: imported
      .filter(({ name }) => !name.startsWith('.'))
      .map(({ name, start }) => ({ ...at(name, start), isGuarded: isInTry(code, start) })),
    saltNames: [...body.matchAll(/(?<![\w.])(\w+)((?:\.(?!__)\w+)+)/g)].flatMap(
      ({ 1: head = '', 2: tail = '', index }) => {
        // `salt` is also a usual name for a variable.
        const isSalt = aliases.has(head) && (head !== 'salt' || bindsSalt);
        return isSalt ? [at(`${aliases.get(head)}${tail}`, index)] : [];
      },
    ),
    lookups: [...source.text.matchAll(LOOKUP)].flatMap(({ 0: head, 1: table = '', index }) => {
      const name = /^\w+\.\w+(?=["']\s*\]|\()/.exec(source.text.slice(index + head.length, index + 200))?.[0];
      return name !== undefined && code[index] === '_' ? [{ ...at(name, index), table }] : [];
    }),
    functions: Array.from(code.matchAll(/^def +(\w+)/gm), ({ 1: name = '', index }) => at(name, index)),
  };
}

/** Every name that a module may bind. */
export function namesBoundIn(text: string): Set<string> {
  const code = codeOf(text);
  const defined = [...code.matchAll(DEFINITION)].flatMap(([, one, many = '']) => one ?? many.split(/[, ]+/));
  const imported = importsIn(code).map(({ name, alias }) => alias ?? name.split('.')[0] ?? '');
  return new Set([...defined, ...imported]);
}

function importsIn(code: string): { name: string; alias: string | undefined; start: number }[] {
  return [...code.matchAll(IMPORT)].flatMap(({ 0: whole, 1: from, 2: list = '', index }) =>
    Array.from(list.matchAll(MEMBER), ({ 1: member = '', 2: alias, index: offset }) => ({
      name: from === undefined ? member : member === '*' ? from : `${from}.${member}`,
      alias: alias ?? (from === undefined || member === '*' ? undefined : member),
      start: index + whole.length - list.length + offset,
    })),
  );
}

const blank = (text: string): string => text.replace(/[^\n]/g, ' ');

/** Of the same length, with blanks for strings and comments. */
function codeOf(text: string): string {
  return text.replace(STRING_OR_COMMENT, blank);
}

function isInTry(code: string, offset: number): boolean {
  let depth = Infinity;
  for (const line of code.slice(0, offset).split('\n').reverse()) {
    const indent = line.search(/\S/);
    if (indent === -1 || indent >= depth) continue;
    if (/^\s*try\s*:/.test(line)) return true;
    if (indent === 0 || /^\s*def\b/.test(line)) return false;
    depth = indent;
  }
  return false;
}

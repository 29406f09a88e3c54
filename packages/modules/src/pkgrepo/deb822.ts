// The stanzas of a `.sources` file, seen as the one-line entries that they stand for.
import type { AptLine } from './apt-line.js';

/** A paragraph's lines, comments too. */
type Stanza = readonly string[];

/** One type, URI and suite of a stanza, with the lists that it is from. */
export interface StanzaEntry {
  /** Of the stanza's first line. */
  readonly index: number;
  readonly line: AptLine;
  readonly lists: Readonly<Record<'types' | 'uris' | 'suites', string[]>>;
}

const FIELD = /^\uFEFF?([^\s#:]+)\s*:(.*)/s;
const NO_OPTION = /^(?:types|uris|suites|components|enabled|description|x-.*)$/;
const RENAMED = [
  ['arch', 'architectures'],
  ['lang', 'languages'],
  ['target', 'targets'],
] as const;
const SUFFIXES = [
  ['+', '-add'],
  ['-', '-remove'],
] as const;

export const isDeb822 = (file: string): boolean => file.endsWith('.sources');

export function stanzaEntries(lines: readonly string[]): StanzaEntry[] {
  return lines.flatMap((text, index) => {
    if (isBlank(text) || !isBlank(lines[index - 1] ?? '')) return [];
    const fields = fieldsOf(stanzaAt(lines, index));
    const listed = (name: string): string[] => fields.get(name)?.split(/\s+/).filter(Boolean) ?? [];
    const lists = { types: listed('types'), uris: listed('uris'), suites: listed('suites') };
    const shared = {
      disabled: /^(?:no|false|without|off|disable|0)$/i.test(listed('enabled').join(' ')),
      // A key that is written out in the stanza has no place in a line.
      options: [...fields]
        .filter(([name, value]) => !NO_OPTION.test(name) && !value.includes('-----BEGIN'))
        .map(([name]) => `${optionFor(name)}=${listed(name).join(',')}`),
      comps: listed('components'),
      comment: '',
    };
    return lists.types.flatMap((type) =>
      lists.uris.flatMap((uri) => lists.suites.map((dist) => ({ index, lists, line: { ...shared, type, uri, dist } }))),
    );
  });
}

export function withNewStanza(lines: readonly string[], line: AptLine): string[] {
  const gap = isBlank(lines.at(-1) ?? '') ? [] : [''];
  return [...lines, ...gap, ...(line.comment ? [`# ${line.comment}`] : []), ...describing([], line)];
}

/** Changes one entry, or takes it out. The stanza is split where that is needed to keep its other entries as they are. */
export function withEntry(lines: readonly string[], { index, line, lists }: StanzaEntry, next?: AptLine): string[] {
  const stanza = stanzaAt(lines, index);
  const parts: Stanza[] = [];
  let narrowed = stanza;
  for (const [field, all, own] of [
    ['Types', lists.types, line.type],
    ['URIs', lists.uris, line.uri],
    ['Suites', lists.suites, line.dist],
  ] as const) {
    const others = all.filter((one) => one !== own);
    if (others.length === 0) continue;
    parts.push(withField(narrowed, field, others.join(' ')));
    narrowed = withField(narrowed, field, own).filter((text) => !text.startsWith('#'));
  }
  if (next) parts.push(describing(narrowed, next, line));
  const written = parts.flatMap((part, position) => (position === 0 ? part : ['', ...part]));
  return lines.toSpliced(index, stanza.length + Number(written.length === 0), ...written);
}

/** Writes only the fields in which `line` differs from `before`. */
function describing(stanza: Stanza, line: AptLine, before?: AptLine): Stanza {
  const had = before && fieldsFor(before);
  return [...fieldsFor(line)].reduce(
    (text, [name, value]) => (had?.get(name) === value ? text : withField(text, name, value)),
    !line.disabled && before?.disabled ? withField(stanza, 'Enabled', 'yes') : stanza,
  );
}

function fieldsFor({ type, uri, dist, comps, options, disabled }: AptLine): Map<string, string> {
  const fields = new Map(Object.entries({ Types: type, URIs: uri, Suites: dist, Components: comps.join(' ') }));
  for (const option of options) {
    const [name = '', ...value] = option.split('=');
    fields.set(fieldFor(name), value.join('=').replaceAll(',', ' '));
  }
  return disabled ? fields.set('Enabled', 'no') : fields;
}

function optionFor(field: string): string {
  const [sign = '', suffix = ''] = SUFFIXES.find(([, one]) => field.endsWith(one)) ?? [];
  const stem = field.slice(0, field.length - suffix.length);
  return (RENAMED.find(([, long]) => long === stem)?.[0] ?? stem) + sign;
}

function fieldFor(option: string): string {
  const [sign = '', suffix = ''] = SUFFIXES.find(([one]) => option.endsWith(one)) ?? [];
  const stem = option.slice(0, option.length - sign.length);
  const field = (RENAMED.find(([short]) => short === stem)?.[1] ?? stem) + suffix;
  return field.replace(/\b[a-z]/g, (letter) => letter.toUpperCase());
}

const isBlank = (text: string): boolean => text.trim() === '';

function stanzaAt(lines: readonly string[], index: number): Stanza {
  const end = lines.findIndex((text, at) => at > index && isBlank(text));
  return lines.slice(index, end === -1 ? undefined : end);
}

/** For each line, the field that it starts or continues, in lower case. A comment has none. */
function ownersOf(stanza: Stanza): (string | undefined)[] {
  let field: string | undefined;
  return stanza.map((text) =>
    text.startsWith('#') ? undefined : (field = FIELD.exec(text)?.[1]?.toLowerCase() ?? field),
  );
}

function fieldsOf(stanza: Stanza): Map<string, string> {
  const fields = new Map<string, string>();
  for (const [index, name] of ownersOf(stanza).entries()) {
    const text = stanza[index] ?? '';
    if (name !== undefined) fields.set(name, FIELD.exec(text)?.[2] ?? `${fields.get(name)}\n${text}`);
  }
  return fields;
}

/** An empty value takes the field out. */
function withField(stanza: Stanza, name: string, value: string): Stanza {
  const owners = ownersOf(stanza);
  const first = owners.indexOf(name.toLowerCase());
  const others = stanza.filter((_, index) => owners[index] !== name.toLowerCase());
  return value === '' ? others : others.toSpliced(first === -1 ? others.length : first, 0, `${name}: ${value}`);
}

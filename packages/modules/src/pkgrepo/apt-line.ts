import { repr, SaltError } from '@salt-ts/core/internal';
import { redactUrl } from '../host/http-client.js';

/** One line of sources.list(5). */
export interface AptLine {
  readonly disabled: boolean;
  readonly type: string;
  /** Each as `key=value`. */
  readonly options: readonly string[];
  readonly uri: string;
  readonly dist: string;
  readonly comps: readonly string[];
  readonly comment: string;
}

const LINE =
  /^\s*(#*)\s*(deb|deb-src)\s+(?:\[([^\]]*)\]\s*)?(cdrom:\[.*?\]\S*|[\w+.-]+:\S+)\s+([^\s#]+)([^#]*)(?:#(.*))?$/s;

function words(text: string): string[] {
  return text.split(/\s+/).filter(Boolean);
}

export function parseAptLine(text: string): AptLine | undefined {
  const [matched, hashes, type = '', options = '', uri = '', dist = '', comps = '', comment = ''] =
    LINE.exec(text) ?? [];
  if (matched === undefined) return undefined;
  return {
    disabled: hashes !== '',
    type,
    options: words(options),
    uri,
    dist,
    comps: words(comps),
    comment: comment.trim(),
  };
}

export function requireAptLine(text: string): AptLine {
  const line = parseAptLine(text.trim());
  if (line && !text.trim().includes('\n')) return line;
  throw new SaltError('bad-repository', `${repr(redactUrl(text))} is not a line of sources.list`, {
    help: 'write it as: deb [options] URI suite component...',
  });
}

export function formatAptLine({ disabled, type, options, uri, dist, comps, comment }: AptLine): string {
  const bracket = options.length > 0 ? ` [${options.join(' ')}]` : '';
  return `${disabled ? '# ' : ''}${type}${bracket} ${uri} ${dist} ${comps.join(' ')}${comment && ` #${comment}`}`;
}

export function optionOf({ options }: AptLine, key: string): string | undefined {
  return options.find((option) => option.startsWith(`${key}=`))?.slice(key.length + 1);
}

export function withOption(line: AptLine, key: string, value: string | undefined): AptLine {
  if (value === undefined || value === optionOf(line, key)) return line;
  const others = line.options.filter((option) => !option.startsWith(`${key}=`));
  return { ...line, options: value === '' ? others : [...others, `${key}=${value}`] };
}

/** Whether two lines stand for the same repository, which they do when they share a component. */
export function isSameRepository(a: AptLine, b: AptLine): boolean {
  const bare = (uri: string): string => uri.replace(/\/+$/, '');
  const overlap = a.comps.length + b.comps.length === 0 || a.comps.some((comp) => b.comps.includes(comp));
  return a.type === b.type && bare(a.uri) === bare(b.uri) && a.dist === b.dist && overlap;
}

/** Whether two lines mean the same, whatever their order and spacing. */
export function isEquivalent(a: AptLine, b: AptLine): boolean {
  const canonical = (line: AptLine): string =>
    formatAptLine({ ...line, uri: '', options: line.options.toSorted(), comps: line.comps.toSorted() });
  return isSameRepository(a, b) && canonical(a) === canonical(b);
}

import { existsSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { RepoOptions } from '@salt-ts/catalog/internal';
import { type Dict, SaltError, str, type Value } from '@salt-ts/core/internal';
import { readLines, writeLines } from '../host/line-file.js';
import { operand, singleLine } from '../host/operands.js';
import { mustRun } from '../host/run.js';
import { isEnabled, type RepoEdit, type Repositories } from './repositories.js';

type Dialect = 'dnf' | 'zypper';

/** A range of lines. */
interface Range {
  readonly start: number;
  end: number;
}

interface Section extends Range {
  readonly id: string;
  readonly file: string;
  readonly settings: Map<string, Range & { value: string }>;
  readonly comments: string[];
}

const LOCATIONS = ['baseurl', 'mirrorlist', 'metalink'];
const ZYPPER_NAMES = new Map([
  ['url', 'baseurl'],
  ['cache', 'keeppackages'],
]);
const ZYPPER_FLAGS = ['enabled', 'autorefresh', 'gpgcheck', 'keeppackages'];
const FLAG_WORDS = new Map([
  ['true', '1'],
  ['yes', '1'],
  ['on', '1'],
  ['false', '0'],
  ['no', '0'],
  ['off', '0'],
]);

/** The sections of a .repo file, with the lines that each setting takes, so that the rest can be left as it is. */
function parseRepoFile(file: string, lines: readonly string[]): Section[] {
  const sections: Section[] = [];
  let last: (Range & { value: string }) | undefined;
  for (const [index, line] of lines.entries()) {
    const id = /^\s*\[(.+)\]\s*$/.exec(line)?.[1];
    if (id !== undefined) sections.push({ id, file, start: index, end: index, settings: new Map(), comments: [] });
    const section = sections.at(-1);
    if (!section || line.trim() === '') continue;
    const [, key, value = ''] = /^\s*([\w.-]+)\s*=(.*)$/s.exec(line) ?? [];
    if (/^\s*[#;]/.test(line)) {
      section.comments.push(line.replace(/^\s*[#;]\s*/, '').trim());
      continue;
    }
    if (id !== undefined) last = undefined;
    else if (key !== undefined)
      section.settings.set(key, (last = { start: index, end: index + 1, value: value.trim() }));
    else if (last) Object.assign(last, { end: index + 1, value: `${last.value}\n${line.trim()}` });
    section.end = index + 1;
  }
  return sections;
}

function settingText(value: Value): string {
  if (typeof value === 'boolean') return value ? '1' : '0';
  return Array.isArray(value) ? value.map(str).join(' ') : str(value ?? '').trim();
}

/** The settings to write. Empty text deletes one. */
function wantedSettings(
  id: string,
  options: RepoOptions,
  dialect: Dialect,
  old: Section | undefined,
): Map<string, string> {
  const wanted = new Map<string, string>();
  for (const [name, value] of options.settings) {
    const key = (dialect === 'zypper' && ZYPPER_NAMES.get(str(name))) || str(name);
    if (!/^[\w.-]+$/.test(key)) throw new SaltError('invalid-argument', `"${key}" cannot be a setting of a repository`);
    wanted.set(key, settingText(value));
  }
  const name = options.humanname ?? wanted.get('name') ?? (old ? undefined : id);
  if (name !== undefined) wanted.set('name', name);
  wanted.set('enabled', settingText(isEnabled(options) ?? true));
  if (dialect === 'zypper' && options.refresh !== undefined) wanted.set('autorefresh', settingText(options.refresh));
  if (wanted.get('baseurl') && wanted.get('mirrorlist'))
    throw new SaltError('invalid-argument', 'give "baseurl" or "mirrorlist", not both');
  // A new location replaces an old one of another kind.
  if (LOCATIONS.some((key) => wanted.get(key))) for (const key of LOCATIONS) wanted.set(key, wanted.get(key) ?? '');
  if (!LOCATIONS.some((key) => wanted.get(key) ?? old?.settings.has(key))) {
    throw new SaltError('missing-argument', `repository ${id} needs a "baseurl", "mirrorlist" or "metalink"`);
  }
  return wanted;
}

function isSameSetting(old: string, wanted: string): boolean {
  const canonical = (text: string): string =>
    FLAG_WORDS.get(text.toLowerCase()) ?? text.replace(/\s+/g, ' ').replace(/\/$/, '');
  return canonical(old) === canonical(wanted);
}

function editSection(
  lines: readonly string[],
  section: Section,
  wanted: Map<string, string>,
  comments: readonly string[],
): string[] {
  const edited = lines.map((line): string[] => [line]);
  const added: string[] = [];
  for (const [key, value] of wanted) {
    const old = section.settings.get(key);
    if (isSameSetting(old?.value ?? '', value)) continue;
    // Indented lines carry a value on, and cannot start a setting or a section of their own.
    const text = value === '' ? [] : [`${key}=${value.replace(/\s*[\r\n]\s*/g, '\n    ')}`];
    if (old) edited.fill([], old.start, old.end)[old.start] = text;
    else added.push(...text);
  }
  for (const comment of comments.map((one) =>
    singleLine('a comment', one)
      .replace(/^\s*#\s*/, '')
      .trim(),
  )) {
    if (!section.comments.includes(comment)) added.push(`# ${comment}`);
  }
  return [...edited.slice(0, section.end).flat(), ...added, ...edited.slice(section.end).flat()].flatMap((text) =>
    text.split('\n'),
  );
}

/** The .repo files in a folder, whose format dnf, yum and zypper share. */
export function rpmRepositories(folder: string, dialect: Dialect): Repositories {
  const sections = (): Section[] =>
    (existsSync(folder) ? readdirSync(folder).sort() : [])
      .filter((name) => name.endsWith('.repo'))
      .flatMap((name) => parseRepoFile(join(folder, name), readLines(join(folder, name))));
  const find = (id: string): Section | undefined => sections().find((section) => section.id === id);

  function describe(section: Section | undefined): Dict {
    if (!section) return new Map();
    const described: Dict = new Map(Array.from(section.settings, ([key, { value }]) => [key, value]));
    if (dialect === 'dnf')
      return (section.comments.length > 0 ? described.set('comments', section.comments) : described).set(
        'file',
        section.file,
      );
    for (const key of ZYPPER_FLAGS)
      if (described.has(key)) described.set(key, isSameSetting(str(described.get(key) ?? ''), '1'));
    return described.set('alias', section.id);
  }

  function prepare(id: string, options: RepoOptions): RepoEdit {
    if (/[/[\]]/.test(operand('repository', id)))
      throw new SaltError('bad-repository', `"${id}" cannot be the id of a repository`);
    const old = find(id);
    const file = old?.file ?? join(folder, `${id}.repo`);
    const original = readLines(file);
    const lines = old ? original : [...original, `[${id}]`, ''];
    const own = (text: readonly string[]): Section | undefined =>
      parseRepoFile(file, text).find((section) => section.id === id);
    const edited = editSection(
      lines,
      own(lines) as Section,
      wantedSettings(id, options, dialect, old),
      options.comments ?? [],
    );
    return {
      before: describe(old),
      after: describe(own(edited)),
      needed: edited.join('\n') !== original.join('\n'),
      async save() {
        await writeLines(file, edited, existsSync(file) ? {} : { mode: 0o644 });
        if (dialect === 'zypper' && options.gpgautoimport)
          await mustRun(['zypper', '--non-interactive', '--gpg-auto-import-keys', 'refresh', id]);
      },
    };
  }

  return {
    prepare,
    list: () => new Map(sections().map((section) => [section.id, describe(section)])),
    get: (id) => describe(find(id)),
    async delete(id) {
      const section = find(id);
      if (!section) return [];
      const rest = readLines(section.file).toSpliced(section.start, section.end - section.start);
      if (parseRepoFile(section.file, rest).length > 0) await writeLines(section.file, rest);
      else rmSync(section.file);
      return [section.file];
    },
  };
}

import { existsSync } from 'node:fs';
import { SaltError } from '@salt-ts/core/internal';
import { readLines, splitLines, writeLines } from '../host/line-file.js';
import { findProgram, mustRun } from '../host/run.js';

const LOCALE_GEN = '/etc/locale.gen';

interface Locale {
  /** The name without the character map that may follow it. */
  readonly name: string;
  /** Its source file, such as `de_DE@euro`. */
  readonly source: string;
  readonly charmap: string | undefined;
}

/** `language[_territory][.codeset][@modifier] [charmap]` */
function parseLocale(text: string): Locale {
  const [, name, language = '', codeset, modifier = '', charmap] =
    /^(([A-Za-z]\w*)(?:\.([\w-]+))?(@\w+)?)(?: +([\w-]+))?$/.exec(text.trim()) ?? [];
  if (name === undefined) throw new SaltError('bad-name', `"${text}" is not the name of a locale`);
  return { name, source: language + modifier, charmap: (charmap ?? codeset)?.replace(/^utf-?8$/i, 'UTF-8') };
}

/** The C library lists `en_US.UTF-8` as `en_US.utf8`. */
export function canonicalLocale(text: string): string {
  const [name = ''] = text.trim().split(' ');
  return name.replace(/\.[\w-]+/, (codeset) => codeset.toLowerCase().replaceAll('-', ''));
}

export async function listLocales(): Promise<string[]> {
  return splitLines(await mustRun(['locale', '-a']));
}

export async function isAvailable(locale: string): Promise<boolean> {
  return (await listLocales()).map(canonicalLocale).includes(canonicalLocale(parseLocale(locale).name));
}

/** Undefined when the file does not list the locale, even in a comment. */
export function enableInLocaleGen(lines: readonly string[], locale: string): string[] | undefined {
  const entries = lines.map((line) => /^#?\s*(\S+ +[\w-]+)\s*$/.exec(line)?.[1]);
  const matching = entries.flatMap((entry, index) =>
    entry && canonicalLocale(entry) === canonicalLocale(locale) ? [index] : [],
  );
  // The file may start with examples, so the last is the real entry.
  const index = matching.find((at) => !lines[at]?.startsWith('#')) ?? matching.at(-1);
  return index === undefined ? undefined : lines.with(index, entries[index] ?? '');
}

export async function generateLocale(text: string): Promise<void> {
  const { name, source, charmap } = parseLocale(text);
  if (!existsSync(`/usr/share/i18n/locales/${source}`)) {
    throw new SaltError('unknown-locale', `there is no source for the locale ${name}`, {
      help: 'check its name, and install locales or glibc-locale-source',
    });
  }
  if (existsSync(LOCALE_GEN) && findProgram('locale-gen')) {
    // What this file lacks is lost the next time the C library is upgraded.
    const lines = readLines(LOCALE_GEN);
    await writeLines(LOCALE_GEN, enableInLocaleGen(lines, name) ?? [...lines, `${name} ${charmap ?? 'UTF-8'}`]);
    await mustRun(['locale-gen', '--keep-existing']);
  } else await mustRun(['localedef', '-i', source, '-f', charmap ?? 'UTF-8', name]);
  if (!(await isAvailable(name))) throw new SaltError('program-failed', `the locale ${name} could not be compiled`);
}

function settingsFile(): string {
  return existsSync('/etc/debian_version') ? '/etc/default/locale' : '/etc/locale.conf';
}

export function systemLocale(): string {
  return (
    readLines(settingsFile())
      .flatMap((line) => /^\s*LANG=["']?([^"'\s]*)/.exec(line)?.[1] ?? [])
      .at(-1) ?? ''
  );
}

export async function setSystemLocale(text: string): Promise<void> {
  const { name } = parseLocale(text);
  if (!(await isAvailable(name)))
    throw new SaltError('unknown-locale', `the locale ${name} is not compiled`, { help: 'add it with locale.present' });
  await writeLines(settingsFile(), [
    ...readLines(settingsFile()).filter((line) => !/^\s*LANG=/.test(line)),
    `LANG=${name}`,
  ]);
}

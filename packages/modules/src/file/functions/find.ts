import { readFileSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { compileRegex, matchGlob, RegexFlag, SaltError, str, type Value } from '@salt-ts/core/internal';
import { gidOf, groupName, permissionsOf, uidOf, userName } from '../access.js';
import { digestOf } from '../content.js';
import { globPaths } from '../globs.js';
import { type Entry, expandHome, isDirectory, mustStat, statOf, walk } from '../paths.js';
import { parseSize } from '../sizes.js';
import { linesOf, toText } from '../text.js';
import { removePath } from '../tree.js';
import { typeOf } from './metadata.js';
import type { FileFunctions } from './types.js';

type Query = Parameters<FileFunctions['find']>[1];
type Test = (entry: Entry) => boolean;

const SECONDS = new Map([
  ['w', 604_800],
  ['d', 86_400],
  ['h', 3600],
  ['m', 60],
  ['s', 1],
]);

const FIELDS = new Map<string, (entry: Entry) => Value | Promise<Value>>([
  ['path', ({ path }) => path],
  ['name', ({ path }) => basename(path)],
  ['size', ({ stats }) => stats.size],
  ['type', ({ stats }) => typeOf(stats).charAt(0)],
  ['mode', ({ stats }) => permissionsOf(stats)],
  ['mtime', ({ stats }) => Math.floor(stats.mtimeMs / 1000)],
  ['user', ({ stats }) => userName(stats.uid)],
  ['group', ({ stats }) => groupName(stats.gid)],
  ['md5', ({ path, stats }) => (stats.isFile() ? digestOf({ file: path }, 'md5') : '')],
]);

const words = (texts: readonly string[]): string[] => texts.flatMap((text) => text.split(/[,\s]+/)).filter(Boolean);

function ofType(letters: string): Test {
  if (/[^abcdflps,\s]/.test(letters))
    throw new SaltError('invalid-argument', `"${letters}" is not made of the types b, c, d, f, l, p and s`);
  return ({ stats }) => letters.includes('a') || letters.includes(typeOf(stats).charAt(0));
}

function ofSize(text: string): Test {
  const size = parseSize(text.replace(/^[+-]/, ''));
  const unit = parseSize(text.replace(/^[+-]?[\d.]+/, '1'));
  const [least, most] = text.startsWith('-') ? [0, size] : [size, text.startsWith('+') ? Infinity : size + unit - 1];
  return ({ stats }) => stats.size >= least && stats.size <= most;
}

function ofAge(text: string): Test {
  if (!/^[+-]?(\d+(\.\d+)?[wdhms]?\s*)+$/i.test(text))
    throw new SaltError('invalid-argument', `"${text}" is not an age such as 1w3d`);
  const parts = Array.from(
    text.toLowerCase().matchAll(/([\d.]+)([wdhms]?)/g),
    ([, amount, unit]) => Number(amount) * (SECONDS.get(unit || 'd') ?? 0),
  );
  const moment = Date.now() - parts.reduce((sum, part) => sum + part) * 1000;
  return ({ stats }) => (text.startsWith('-') ? stats.mtimeMs >= moment : stats.mtimeMs <= moment);
}

/** The cheap tests come first. */
function testsOf({ name, iname, regex, iregex, type, owner, group, size, mtime, grep, mindepth }: Query): Test[] {
  const named =
    (test: (name: string) => unknown): Test =>
    ({ path }) =>
      Boolean(test(basename(path)));
  const [uids, gids] = [owner && words(owner).map(uidOf), group && words(group).map(gidOf)];
  const tests: (Test | false | undefined)[] = [
    ({ depth }) => depth >= mindepth,
    name !== null && named((own) => matchGlob(name, own)),
    iname !== null && named((own) => matchGlob(iname.toLowerCase(), own.toLowerCase())),
    regex !== null && named((own) => compileRegex(regex).match(own)),
    iregex !== null && named((own) => compileRegex(iregex, RegexFlag.IGNORECASE).match(own)),
    type !== null && ofType(type),
    uids && (({ stats }) => uids.includes(stats.uid)),
    gids && (({ stats }) => gids.includes(stats.gid)),
    size !== null && ofSize(size),
    mtime !== null && ofAge(mtime),
    grep !== null &&
      (({ path, stats }) =>
        stats.isFile() && linesOf(toText(readFileSync(path))).some((line) => compileRegex(grep).search(line))),
  ];
  return tests.filter((test) => typeof test === 'function');
}

export const find: FileFunctions['find'] = async (_, query) => {
  const actions = query.actions.map(str);
  const stranger = actions.find((action) => action !== 'delete' && action !== 'print');
  if (stranger !== undefined) throw new SaltError('invalid-argument', `file.find has no action "${stranger}"`);
  const fields = words([query.print ?? 'path']).map((name) => {
    const field = FIELDS.get(name);
    if (!field) throw new SaltError('invalid-argument', `file.find cannot print "${name}"`);
    return field;
  });
  const tests = testsOf(query);
  const deleted = query.delete ?? (actions.includes('delete') ? 'f' : null);
  if (deleted !== null) tests.push(ofType(deleted));
  const entries = globPaths(resolve(expandHome(query.path))).flatMap((path) => [
    { path, stats: mustStat(path, false), depth: 0 },
    ...(isDirectory(path) ? walk(path, { maxDepth: query.maxdepth }) : []),
  ]);
  // As in Salt a link counts as what it points to, except to someone looking for links.
  const seen = query.type?.includes('l')
    ? entries
    : entries.map((entry) =>
        entry.stats.isSymbolicLink() ? { ...entry, stats: statOf(entry.path) ?? entry.stats } : entry,
      );
  const found = seen.filter((entry) => tests.every((test) => test(entry))).sort((a, b) => (a.path < b.path ? -1 : 1));
  const rows: Value[] = [];
  for (const entry of found) {
    const row = await Promise.all(fields.map(async (field) => field(entry)));
    rows.push(row.length === 1 ? (row[0] ?? null) : row);
  }
  if (deleted !== null) for (const { path } of found) removePath(path);
  return rows;
};

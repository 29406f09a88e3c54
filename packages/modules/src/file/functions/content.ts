import * as fs from 'node:fs';
import { renderText } from '@salt-ts/catalog/internal';
import { compileRegex, isDict, matchGlob, SaltError, str, type Value } from '@salt-ts/core/internal';
import { writeFileAtomically } from '../../host/atomic-write.js';
import { runProgram } from '../../host/run.js';
import { commandReport, shellWords } from '../commands.js';
import { describeChange, digestOf, holds } from '../content.js';
import { stripStart } from '../edits/comments.js';
import { globPaths } from '../globs.js';
import { expandHome, isFile, mustStat } from '../paths.js';
import { parseChecksum } from '../sources/checksum.js';
import { chooseOrigin, hasChecksum } from '../sources/origin.js';
import { templateVariables } from '../sources/templates.js';
import { linesOf, readable, toText } from '../text.js';
import type { FileFunctions } from './types.js';

interface Lines {
  readonly lines: readonly Value[];
  readonly args: Value | undefined;
}

export function givenLines({ lines, args }: Lines): string[] {
  return (args === undefined ? lines : Array.isArray(args) ? args : [args]).map(str);
}

/** As Python reads text: every kind of line ending becomes a newline. */
function plainText(path: string): string {
  return readable(toText(fs.readFileSync(expandHome(path)))).replace(/\r\n?/g, '\n');
}

function withOpen<T>(path: string, flags: string, use: (fd: number) => T): T {
  const fd = fs.openSync(expandHome(path), flags);
  try {
    return use(fd);
  } finally {
    fs.closeSync(fd);
  }
}

export const contentFunctions = {
  read: (_, { path, binary }) => (binary ? fs.readFileSync(expandHome(path)) : plainText(path)),
  seek_read(_, { path, size, offset }) {
    const bytes = Buffer.alloc(size);
    return bytes.subarray(
      0,
      withOpen(path, 'r', (fd) => fs.readSync(fd, bytes, 0, size, offset)),
    );
  },
  seek_write: (_, { path, data, offset }) => withOpen(path, 'r+', (fd) => fs.writeSync(fd, data, offset)),
  truncate(_, { path, length }) {
    fs.truncateSync(expandHome(path), length);
    return null;
  },
  async write(_, args) {
    const lines = givenLines(args);
    await writeFileAtomically(expandHome(args.path), lines.map((line) => `${line}\n`).join(''));
    return `Wrote ${lines.length} lines to "${args.path}"`;
  },
  get_hash: (_, { path, form }) => digestOf({ file: expandHome(path) }, form),
  get_sum: (_, { path, form }) =>
    isFile(expandHome(path)) ? digestOf({ file: expandHome(path) }, form) : 'File not found',
  check_hash(_, { path, file_hash }) {
    const checksum = parseChecksum(file_hash);
    if (!checksum) throw new SaltError('bad-checksum', `"${file_hash}" is not an md5, sha1 or sha2 checksum`);
    return hasChecksum(expandHome(path), checksum);
  },
  async get_diff(context, args) {
    const fetch = async (url: string, source_hash: string | null): Promise<string> =>
      (await chooseOrigin(context, url, args.saltenv, { source_hash, skip_verify: source_hash === null })).fetch();
    const [before, after] = [
      await fetch(args.file1, args.source_hash_file1),
      await fetch(args.file2, args.source_hash_file2),
    ];
    if (holds(before, mustStat(before).size, { file: after })) return '';
    const labels = args.show_filenames ? [args.file1, args.file2] : undefined;
    return args.show_changes ? describeChange({ file: before }, { file: after }, labels) : '<show_changes=False>';
  },
  contains: (_, { path, text }) => isFile(expandHome(path)) && plainText(path).includes(text.trim()),
  contains_glob: (_, { path, glob_expr }) => isFile(expandHome(path)) && matchGlob(glob_expr, plainText(path)),
  contains_regex: (_, { path, regex, lchar }) =>
    isFile(expandHome(path)) &&
    linesOf(plainText(path)).some((line) => compileRegex(regex).search(stripStart(line, lchar))),
  async grep(_, { path, pattern, opts }) {
    const found = globPaths(expandHome(path));
    const options = opts.flatMap((option) => shellWords(str(option)));
    return commandReport(
      await runProgram(['grep', ...options, '-e', pattern, '--', ...(found.length > 0 ? found : [path])]),
    );
  },
  async source_list(context, { source, source_hash, saltenv }) {
    if (!Array.isArray(source)) return [source, source_hash];
    const { url } = await chooseOrigin(context, source, saltenv, { skip_verify: true });
    return [
      url,
      source
        .filter(isDict)
        .find((item) => item.has(url))
        ?.get(url) ?? source_hash,
    ];
  },
  apply_template_on_contents: (context, args) =>
    renderText(context, { file: '<contents>', text: args.contents }, args.template, {
      saltenv: args.saltenv,
      variables: templateVariables(args),
    }),
} satisfies Partial<FileFunctions>;

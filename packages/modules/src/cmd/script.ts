import { randomBytes } from 'node:crypto';
import { lchownSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { extname, join } from 'node:path';
import { type CommandOptions, type Context, renderText } from '@salt-ts/catalog/internal';
import { decodeSource, type Dict, messageOf, SaltError, str, type Value } from '@salt-ts/core/internal';
import { lookupUser } from '../host/accounts.js';
import { type Ran, runasOf, runCommand, saltenvOf } from './command.js';
import { quoteWord, splitWords } from './words.js';

export interface Script {
  readonly source: string;
  readonly args: Value | undefined;
  /** For its template. */
  readonly variables: Dict;
}

export async function runScript(context: Context, script: Script, options: CommandOptions): Promise<Ran> {
  const content = await contentOf(context, script, options);
  const { args = [] } = script;
  const tail = Array.isArray(args) ? args.map((word) => quoteWord(str(word))).join(' ') : str(args);
  const extension = extname(script.source.replace(/\?.*/s, ''));
  return withScriptFile(context, { content, extension, options }, (path) => {
    const command = `${quoteWord(path)} ${tail}`.trimEnd();
    const plain = { ...options, template: undefined };
    if (!options.bg) return runCommand(context, command, plain);
    // The file must outlive this call, so the shell that waits for the script removes it.
    const words =
      options.python_shell === false
        ? splitWords(command)
            .map(({ text }) => quoteWord(text))
            .join(' ')
        : command;
    return runCommand(context, `(${words}\n); rm -f -- ${quoteWord(path)}`, { ...plain, python_shell: true });
  });
}

interface ScriptFile {
  readonly content: string | Uint8Array;
  readonly extension: string;
  readonly options: CommandOptions;
}

/** Writes a program where only the user who runs it can read it. It goes in `cwd` if given, since /tmp may be noexec. */
export async function withScriptFile(
  context: Context,
  file: ScriptFile,
  run: (path: string) => Promise<Ran>,
): Promise<Ran> {
  const path = join(file.options.cwd || tmpdir(), `__salt.tmp.${randomBytes(8).toString('hex')}${file.extension}`);
  try {
    writeFileSync(path, file.content, { flag: 'wx', mode: 0o500 });
  } catch (error) {
    throw new SaltError('cannot-run', `cannot write the script: ${messageOf(error)}`);
  }
  let leftRunning = false;
  try {
    const runas = runasOf(context, file.options);
    const user = runas ? lookupUser(runas) : undefined;
    if (user && process.getuid?.() === 0) lchownSync(path, user.uid, -1);
    const ran = await run(path);
    leftRunning = ran.result.retcode === null;
    return ran;
  } finally {
    if (!leftRunning) rmSync(path, { force: true });
  }
}

async function contentOf(
  context: Context,
  { source, variables }: Script,
  options: CommandOptions,
): Promise<string | Uint8Array> {
  const [, path, named] = /^salt:\/\/\|?(.*?)(?:\?saltenv=(.*))?$/s.exec(source) ?? [];
  const saltenv = named ?? saltenvOf(context, options);
  const bytes = await (path === undefined ? readElsewhere(context, source) : readServed(context, path, saltenv));
  if (!options.template) return bytes;
  return renderText(context, decodeSource(source, bytes), options.template, { saltenv, path, variables });
}

export class MissingScript extends SaltError {
  constructor(message: string) {
    super('missing-script', message);
  }
}

async function readServed({ files }: Context, path: string, saltenv: string): Promise<Uint8Array> {
  const local = await files.localPath(path, saltenv);
  if (local === undefined) throw new MissingScript(`there is no salt://${path} in the environment "${saltenv}"`);
  return readFileSync(local);
}

async function readElsewhere({ opts }: Context, source: string): Promise<Uint8Array> {
  try {
    if (!/^https?:\/\//.test(source)) return readFileSync(source.replace(/^file:\/\//, ''));
    const { httpGet, readBody } = await import('../host/http-client.js');
    return await readBody(await httpGet(source, { opts }));
  } catch (error) {
    throw new MissingScript(`cannot fetch the script: ${messageOf(error)}`);
  }
}

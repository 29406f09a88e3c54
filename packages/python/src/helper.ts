import { type ChildProcess, spawn } from 'node:child_process';
import type { Socket } from 'node:net';
import {
  type Dict,
  diagnosticsOf,
  errorCode,
  formatError,
  type Logger,
  type LogLevel,
  messageOf,
  type Value,
} from '@salt-ts/core/internal';
import { decode, encode, type Encoded } from './codec.js';
import type { Fault } from './fault.js';
import { OLDEST_PYTHON } from './program.js';
import { runtimeFiles } from './runtime-files.js';

export interface Request {
  readonly op: string;
  readonly body: Dict;
  readonly opts: Dict;
  /** Where the copies of the tree's folders are. Modules are loaded anew when the edition changes. */
  readonly tree: { readonly folder: string; readonly edition: number };
  /** Requests with the same number share `__context__`. That of 0 lasts as long as the process. */
  readonly run: number;
  readonly log: Logger;
  /** Answers what the Python asks while it works on this request. */
  answer(op: string, body: Dict): Promise<Value>;
}

/** `ended` says why the process is gone. */
export type Reply = { readonly value: Value } | { readonly fault: Fault } | { readonly ended: string };

type Message = { environmentChanges?: Record<string, string | null> } & (
  | { re: number; value: Encoded; fault?: Fault }
  | { within: number; log: LogLevel; text: string }
  | { within: number; id: number; op: string; body: Encoded }
);

const TOO_OLD = 36;
const IDLE_MS = 5000;

/** The working folder leaves the path first, so that nothing is imported from there. Python 2 can read this too. */
const BOOT = `import sys
if sys.version_info < (${OLDEST_PYTHON.join(', ')}): sys.exit(${TOO_OLD})
sys.path[:] = [path for path in sys.path if path]
import json, os
os.set_blocking(3, True)
reader = open(3, "rb", closefd=False)
sources = json.loads(reader.readline().decode())
importer = sys.modules["salt_ts.importer"] = type(sys)("salt_ts.importer")
exec(compile(sources["salt_ts/importer.py"], "<salt-ts>/salt_ts/importer.py", "exec"), vars(importer))
importer.start(sources, reader)`;

/** One Python process. It never keeps Node alive while it is idle, and it ends when Node does. */
export class Helper {
  /** Keeps it through idle times, for what its modules and `__context__` hold. */
  isKept = false;
  isOpen = true;
  readonly #child: ChildProcess;
  readonly #line: Socket;
  readonly #open = new Map<number, { request: Request; settle: (reply: Reply) => void }>();
  #count = 0;
  #idle: NodeJS.Timeout | undefined;

  constructor(program: string) {
    // What the code prints goes to stderr, where it cannot spoil a command's output.
    this.#child = spawn(program, ['-B', '-c', BOOT], { stdio: ['ignore', 2, 2, 'pipe'] });
    this.#line = this.#child.stdio[3] as Socket;
    this.#child.on('error', (error) =>
      this.#end(
        `${program} ${errorCode(error) === 'ENOENT' ? 'is not installed' : `cannot start: ${messageOf(error)}`}`,
      ),
    );
    this.#child.on('exit', (code, signal) => {
      const how = signal ? `was ended by ${signal}` : `ended with the status ${code}`;
      this.#end(`${program} ${code === TOO_OLD ? `is older than ${OLDEST_PYTHON.join('.')}` : how}`);
    });
    // The exit says more than a broken pipe does.
    this.#line.on('error', () => {});
    let unread = '';
    this.#line.setEncoding('utf8').on('data', (text: string) => {
      const lines = text.split('\n');
      lines[0] = unread + lines[0];
      unread = lines.pop() ?? '';
      for (const line of lines) this.#receive(line);
    });
    this.#line.unref();
    this.#send(runtimeFiles());
  }

  ask(request: Request): Promise<Reply> {
    const { op, body, opts, tree, run } = request;
    const [id, umask] = [++this.#count, process.umask()];
    this.#send({ id, op, tree, run, umask, body: encode(body), opts: JSON.stringify(encode(opts)), ...environment() });
    clearTimeout(this.#idle);
    this.#child.ref();
    return new Promise((settle) => this.#open.set(id, { request, settle }));
  }

  #send(message: object): void {
    this.#line.write(`${JSON.stringify(message)}\n`);
  }

  #receive(line: string): void {
    let message: Message;
    try {
      message = JSON.parse(line) as Message;
    } catch {
      this.#child.kill('SIGKILL');
      return this.#end('the code wrote to file descriptor 3, which salt-ts uses');
    }
    for (const [name, value] of Object.entries(message.environmentChanges ?? {})) {
      if (value === null) delete process.env[name];
      else process.env[name] = value;
    }
    if ('re' in message)
      return this.#settle(message.re, message.fault ? { fault: message.fault } : { value: decode(message.value) });
    const request = this.#open.get(message.within)?.request;
    if ('log' in message) request?.log[message.log](message.text);
    else void this.#answer(request, message.id, message.op, message.body);
  }

  async #answer(request: Request | undefined, re: number, op: string, body: Encoded): Promise<void> {
    try {
      const value = encode((await request?.answer(op, decode(body) as Dict)) ?? null);
      this.#send({ re, value, ...environment() });
    } catch (error) {
      this.#send({ re, error: formatError(error), code: diagnosticsOf(error)[0]?.code ?? '', ...environment() });
    }
  }

  #settle(id: number, reply: Reply): void {
    this.#open.get(id)?.settle(reply);
    this.#open.delete(id);
    if (this.#open.size > 0) return;
    this.#child.unref();
    if (this.isOpen && !this.isKept) this.#idle = setTimeout(() => this.#end('it was idle'), IDLE_MS).unref();
  }

  #end(why: string): void {
    this.isOpen = false;
    this.#line.destroy();
    for (const id of this.#open.keys()) this.#settle(id, { ended: why });
  }
}

function environment(): { environment: string } {
  return { environment: JSON.stringify(process.env) };
}

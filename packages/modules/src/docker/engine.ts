import { type IncomingMessage, request } from 'node:http';
import type { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { callFunction, type Context } from '@salt-ts/catalog/internal';
import { messageOf, type Plain, SaltError, str } from '@salt-ts/core/internal';

export type Json = { [key: string]: Plain };

export interface Call {
  readonly query?: Readonly<Record<string, string | number | boolean | undefined>>;
  readonly body?: Json;
  readonly archive?: Readable;
  readonly headers?: Readonly<Record<string, string>>;
  /** For work such as a build, which may rightly be silent for any time. */
  readonly patient?: boolean;
}

export class EngineError extends SaltError {
  /** Zero when there was no answer. */
  readonly status: number;

  constructor(status: number, message: string) {
    super('docker-error', `Docker: ${message}`);
    this.status = status;
  }
}

/** A path of the API, in which each name stays one name. */
export function route(parts: TemplateStringsArray, ...names: string[]): string {
  const bad = names.find((name) => name.split('/').some((part) => /^\.{0,2}$/.test(part)));
  if (bad !== undefined) throw new SaltError('bad-name', `"${bad}" is no name of a Docker object`);
  return String.raw(parts, ...names.map(encodeURIComponent));
}

function complaint(answer: string): string {
  try {
    return (JSON.parse(answer) as { message?: string }).message ?? answer;
  } catch {
    return answer.trim();
  }
}

/** The Docker Engine API, on a Unix socket. */
export class Engine {
  readonly #socketPath: string;
  readonly #prefix: string;
  readonly #seconds: number;

  constructor(socketPath: string, version: string, seconds: number) {
    this.#socketPath = socketPath;
    this.#prefix = version === '' || version === 'auto' ? '' : `/v${version}`;
    this.#seconds = seconds;
  }

  static async open(context: Context, seconds = 60): Promise<Engine> {
    const option = async (key: string): Promise<string> => str(await callFunction(context, 'config.get', [key, '']));
    const url = (await option('docker.url')) || process.env['DOCKER_HOST'] || 'unix:///var/run/docker.sock';
    const path = /^(?:http\+)?unix:\/*(.+)/.exec(url)?.[1];
    if (!path) throw new SaltError('docker-error', 'docker.url or DOCKER_HOST must be a socket: unix:///PATH');
    return new Engine(`/${path}`, await option('docker.version'), seconds);
  }

  async bytes(method: string, path: string, call: Call = {}): Promise<Buffer> {
    const { response, answer } = await this.#exchange(method, path, call).catch((error: unknown) => {
      throw new EngineError(0, `no answer from ${this.#socketPath}: ${messageOf(error)}`);
    });
    const status = response.statusCode ?? 0;
    // 304 says that a container is already started or stopped.
    if (status < 300 || status === 304) return answer;
    throw new EngineError(status, complaint(answer.toString()) || `status ${status}`);
  }

  async json<T = Json>(method: string, path: string, call?: Call): Promise<T> {
    return JSON.parse((await this.bytes(method, path, call)).toString() || 'null') as T;
  }

  /** An object's description, if it exists. */
  async find<T>(path: string): Promise<T | undefined> {
    try {
      return await this.json<T>('GET', path);
    } catch (error) {
      if (error instanceof EngineError && error.status === 404) return undefined;
      throw error;
    }
  }

  /** The messages of a pull, build or load. These report a failure in the stream, after a status of 200. */
  async progress(path: string, call: Call): Promise<Record<string, string | undefined>[]> {
    const lines = (await this.bytes('POST', path, call)).toString().split('\n');
    const messages = lines.filter((line) => line.trim()).map((line) => JSON.parse(line) as Record<string, string>);
    const failure = messages.find((message) => message['error'])?.['error'];
    if (failure) throw new EngineError(500, failure);
    return messages;
  }

  async #exchange(method: string, path: string, call: Call): Promise<{ response: IncomingMessage; answer: Buffer }> {
    const pairs = Object.entries(call.query ?? {}).filter(([, value]) => value !== undefined);
    const query = new URLSearchParams(pairs.map(([key, value]): [string, string] => [key, String(value)]));
    const response = await new Promise<IncomingMessage>((resolve, reject) => {
      const sent = request({
        socketPath: this.#socketPath,
        agent: false,
        method,
        path: `${this.#prefix}${path}${pairs.length > 0 ? `?${query.toString()}` : ''}`,
        headers: { 'content-type': call.archive ? 'application/x-tar' : 'application/json', ...call.headers },
        timeout: call.patient ? 0 : this.#seconds * 1000,
      });
      sent.on('response', resolve).on('error', reject);
      sent.on('timeout', () => sent.destroy(new Error(`silent for ${this.#seconds} seconds`)));
      if (call.archive) pipeline(call.archive, sent).catch(reject);
      else sent.end(call.body && JSON.stringify(call.body));
    });
    return { response, answer: await buffer(response) };
  }
}

import type { IncomingMessage, ServerResponse } from 'node:http';
import { type LocalBody, type Login, MasterClient, type Throttle } from '@salt-ts/client/internal';
import { type Data, errorCode, type Logger, toValue } from '@salt-ts/core/internal';
import { type Body, formatFor, JSON_FORMAT, readBody } from './content.js';
import { HttpError } from './errors.js';
import type { Settings } from './settings.js';

/** What all requests share. */
export interface Api {
  readonly settings: Settings;
  readonly log: Logger;
  /** Failed logins, by address. */
  readonly throttle: Throttle;
  /** Finished requests, by status. */
  readonly answered: Map<number, number>;
  openStreams: number;
}

export interface UserSession {
  readonly client: MasterClient;
  readonly login: Login;
}

export const COOKIE = 'session_id';
/** A body that is read before anyone has logged in. */
export const LOGIN_BODY_BYTES = 16 * 1024;

/** One request and its response. It has no rights of its own: the master judges each session that it opens. */
export class Exchange {
  readonly address: string;
  readonly #ended = new AbortController();
  readonly #kept = new Set<MasterClient>();

  constructor(
    readonly api: Api,
    readonly request: IncomingMessage,
    readonly response: ServerResponse,
  ) {
    this.address = (request.socket.remoteAddress ?? 'unknown').replace(/^::ffff:/, '');
    response.once('close', () => this.#ended.abort());
  }

  /** Aborted once the response is sent, or the client has gone. */
  get signal(): AbortSignal {
    return this.#ended.signal;
  }

  get token(): string | undefined {
    const { 'x-auth-token': header, cookie = '' } = this.request.headers;
    return String(header ?? '') || new RegExp(`(?:^|;) *${COOKIE}=([^;]+)`).exec(cookie)?.[1];
  }

  body(mostBytes = Infinity): Promise<Body> {
    return readBody(this.request, Math.min(mostBytes, this.api.settings.maxBodyBytes));
  }

  /** A session in which nobody has logged in. It ends with the response, unless `keep` says otherwise. */
  async visit(): Promise<MasterClient> {
    const client = await MasterClient.connect(this.api.settings.sockDir, 'salt-api', 'users');
    if (this.signal.aborted) client.close();
    this.signal.addEventListener('abort', () => this.#kept.has(client) || client.close(), { once: true });
    return client;
  }

  /** Finishes the work even if the HTTP client goes away, as a rolling job must not stop half way. */
  async keep<T>(client: MasterClient, work: () => Promise<T>): Promise<T> {
    this.#kept.add(client);
    try {
      return await work();
    } finally {
      this.#kept.delete(client);
      if (this.signal.aborted) client.close();
    }
  }

  async byToken(token = this.token): Promise<UserSession> {
    if (token === undefined || token.length > 256)
      throw new HttpError(401, 'log in first, and send the token as X-Auth-Token');
    return this.#logIn({ token });
  }

  async byPassword(credentials: LocalBody<'auth.login'>): Promise<UserSession> {
    const report = await this.api.throttle.attempt(this.address);
    if (!report) throw new HttpError(429, 'too many logins from this address have failed; wait a minute');
    let failed = false;
    try {
      this.#checkAddress(credentials.username ?? '');
      return await this.#logIn(credentials);
    } catch (error) {
      failed = error instanceof HttpError || ['login-failed', 'too-many-logins'].includes(errorCode(error) ?? '');
      throw error;
    } finally {
      report(failed);
    }
  }

  send(data: Data, status = 200): void {
    const format = formatFor(this.request) ?? JSON_FORMAT;
    this.sendBytes(format.write(toValue(data)), format.type, status);
  }

  sendBytes(content: string | Uint8Array, type: string, status = 200): void {
    this.response
      .writeHead(status, { 'Content-Type': type, 'Content-Length': Buffer.byteLength(content) })
      .end(content);
  }

  async #logIn(credentials: LocalBody<'auth.login'>): Promise<UserSession> {
    const client = await this.visit();
    const login = await client.ask('auth.login', { ...credentials, from: this.address });
    this.#checkAddress(login.name);
    return { client, login };
  }

  #checkAddress(user: string): void {
    const { addresses } = this.api.settings;
    const allowed = addresses.get(user) ?? addresses.get('*') ?? [];
    if (addresses.size === 0 || allowed.includes(this.address) || allowed.includes('*')) return;
    this.api.log.warning(`api_acl refuses ${JSON.stringify(user.slice(0, 80))} from ${this.address}`);
    throw new HttpError(401, 'api_acl does not allow this user from this address');
  }
}

import { existsSync, readFileSync } from 'node:fs';
import type { IncomingMessage, RequestOptions } from 'node:http';
import { type Dict, errorCode, messageOf, numeric, SaltError, str, truthy, VERSION } from '@salt-ts/core/internal';
import { writeFileAtomically, type WriteOptions } from './atomic-write.js';
import { proxyFor, tunnel } from './http-proxy.js';

export interface HttpRequest {
  /** The configuration: `proxy_host` and its kin, `no_proxy`, `ca_bundle`, `http_request_timeout`. */
  readonly opts: Dict;
  readonly method?: string | undefined;
  readonly headers?: Iterable<readonly [string, string]> | undefined;
  readonly body?: string | Uint8Array | undefined;
  /** Basic authentication. The URL may carry it instead. */
  readonly username?: string | undefined;
  readonly password?: string | undefined;
  readonly followRedirects?: boolean | undefined;
  readonly verifyTls?: boolean | undefined;
  readonly caBundle?: string | undefined;
  /** Seconds that the server may stay silent. */
  readonly timeout?: number | undefined;
}

export interface HttpResponse {
  readonly status: number;
  /** With names in lower case. */
  readonly headers: Map<string, string>;
  /** Read it to the end, or call `close`. It throws if the connection breaks early. */
  readonly body: AsyncIterable<Buffer>;
  close(): void;
}

const MAX_REDIRECTS = 10;
const DEFAULT_TIMEOUT = 120;
const DEFAULT_MAX_BODY = 100 * 1024 * 1024;
const SYSTEM_CA_BUNDLES = [
  '/etc/ssl/certs/ca-certificates.crt',
  '/etc/pki/tls/certs/ca-bundle.crt',
  '/etc/ssl/ca-bundle.pem',
  '/etc/ssl/cert.pem',
];

/** A URL with its password or token masked, fit for a message. */
export function redactUrl(text: string): string {
  return text.replace(/(\b[a-z][a-z0-9+]*:\/\/)[^/\s]+@/gi, '$1<redacted>@');
}

/** Sends a request and follows redirects. Any status is an answer; only a failure to get one throws. */
export async function httpRequest(address: string, request: HttpRequest): Promise<HttpResponse> {
  try {
    let url = new URL(address);
    let { method = 'GET', body } = request;
    const headers = firstHeaders(url, request);
    for (let hops = 0; hops <= MAX_REDIRECTS; hops++) {
      const response = await send(url, { ...request, method, body }, headers);
      const status = response.statusCode ?? 0;
      const location = request.followRedirects === false ? undefined : response.headers.location;
      if (location === undefined || ![301, 302, 303, 307, 308].includes(status)) return answer(address, response);
      response.destroy();
      const next = new URL(location, url);
      if (next.origin !== url.origin) for (const name of ['authorization', 'cookie', 'host']) headers.delete(name);
      if (status === 303 ? method !== 'HEAD' : status < 303 && method === 'POST') [method, body] = ['GET', undefined];
      url = next;
    }
    throw new Error(`more than ${MAX_REDIRECTS} redirects`);
  } catch (error) {
    throw failure(address, error);
  }
}

/** A whole body, in memory. */
export async function readBody(response: HttpResponse, limit = DEFAULT_MAX_BODY): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of response.body) {
    size += chunk.length;
    if (size > limit) throw new SaltError('http-failed', `the answer is larger than ${limit} bytes`);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

/** As `httpRequest`, but a status other than success throws. */
export async function httpGet(address: string, request: HttpRequest): Promise<HttpResponse> {
  const response = await httpRequest(address, request);
  if (response.status >= 200 && response.status < 300) return response;
  response.close();
  throw failure(address, `the server answered with status ${response.status}`);
}

/** Streams a URL to a file, which appears only once it is complete. */
export async function download(
  address: string,
  path: string,
  request: HttpRequest,
  options?: WriteOptions,
): Promise<void> {
  const response = await httpGet(address, request);
  await writeFileAtomically(path, response.body, options).finally(() => response.close());
}

function firstHeaders(url: URL, request: HttpRequest): Map<string, string> {
  const headers = new Map([['user-agent', `salt-ts/${VERSION}`]]);
  const username = request.username ?? decodeURIComponent(url.username);
  const password = request.password ?? decodeURIComponent(url.password);
  if (username !== '')
    headers.set('authorization', `Basic ${Buffer.from(`${username}:${password}`).toString('base64')}`);
  for (const [name, value] of request.headers ?? []) headers.set(name.toLowerCase(), value);
  return headers;
}

async function send(url: URL, request: HttpRequest, headers: Map<string, string>): Promise<IncomingMessage> {
  const secure = url.protocol === 'https:';
  if (!secure && url.protocol !== 'http:') throw new Error(`${url.protocol}// is not supported`);
  const timeout =
    (request.timeout ?? Number(numeric(request.opts.get('http_request_timeout')) ?? DEFAULT_TIMEOUT)) * 1000;
  const host = url.hostname.replace(/^\[|\]$/g, '');
  const sent = { host: url.host, ...Object.fromEntries(headers) };
  const tls = secure ? { rejectUnauthorized: request.verifyTls !== false, ca: authorities(request) } : {};
  const path = url.pathname + url.search;
  let route: RequestOptions = { host, port: url.port, path, headers: sent, agent: false, ...tls };
  const proxy = proxyFor(host, request.opts);
  if (proxy && secure) {
    const socket = await tunnel(proxy, url, timeout);
    const [{ connect }, { isIP }] = await Promise.all([import('node:tls'), import('node:net')]);
    const createConnection = () => connect({ socket, host, servername: isIP(host) ? '' : host, ...tls });
    route = { path, headers: sent, createConnection };
  } else if (proxy) route = { ...proxy, path: url.origin + path, headers: { ...sent, ...proxy.headers }, agent: false };
  const client = secure ? await import('node:https') : await import('node:http');
  return new Promise((resolve, reject) => {
    const outgoing = client.request({ ...route, method: request.method ?? 'GET', timeout }, resolve);
    outgoing.on('timeout', () => outgoing.destroy(new Error(`no answer in ${timeout / 1000} seconds`)));
    outgoing.on('error', reject).end(request.body);
  });
}

/** Node trusts only its built-in list, whereas operators add their own authorities to the system's. */
function authorities({ caBundle, opts }: HttpRequest): Buffer | undefined {
  const configured = opts.get('ca_bundle') ?? null;
  const chosen = caBundle ?? (truthy(configured) ? str(configured) : process.env.SSL_CERT_FILE);
  const bundle = chosen ?? SYSTEM_CA_BUNDLES.find((path) => existsSync(path));
  return bundle === undefined ? undefined : readFileSync(bundle);
}

function answer(address: string, response: IncomingMessage): HttpResponse {
  async function* body(): AsyncGenerator<Buffer> {
    try {
      yield* response;
    } catch {
      throw failure(address, 'the connection broke or stalled before the end');
    }
  }
  const headers = Object.entries(response.headers).map(([name, value]) => [name, [value].flat().join(', ')] as const);
  return { status: response.statusCode ?? 0, headers: new Map(headers), body: body(), close: () => response.destroy() };
}

function failure(address: string, cause: unknown): SaltError {
  return new SaltError('http-failed', redactUrl(`cannot fetch ${address}: ${messageOf(cause) || errorCode(cause)}`));
}

import {
  type Args,
  type Context,
  httpFunctionSpecs as specs,
  implementFunctions,
  loadSerializer,
} from '@salt-ts/catalog/internal';
import { dict, type Dict, isDict, messageOf, numeric, str, type Value } from '@salt-ts/core/internal';
import { readFile } from 'node:fs/promises';
import { STATUS_CODES } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { writeFileAtomically } from '../host/atomic-write.js';
import { type HttpRequest, httpRequest, type HttpResponse, readBody, redactUrl } from '../host/http-client.js';

type Query = Args<typeof specs.query.params>;

export default implementFunctions(specs, {
  query,
  wait_for_successful_query: (context, args) => queryUntil(context, args, (answer) => !answer.has('error')),
});

/** Gives the first answer that will do, or else the last one. */
export async function queryUntil(
  context: Context,
  args: Args<typeof specs.wait_for_successful_query.params>,
  willDo: (answer: Dict) => boolean,
): Promise<Dict> {
  const deadline = performance.now() + args.wait_for * 1000;
  for (;;) {
    const answer = await query(context, args);
    if (willDo(answer) || performance.now() >= deadline) return answer;
    await sleep(args.request_interval * 1000);
  }
}

/** As in Salt, a request that fails is answered with `error` rather than thrown. */
async function query(context: Context, args: Query): Promise<Dict> {
  const base = args.test ? args.test_url : args.url;
  if (base === undefined) return new Map();
  const url = args.params?.size ? `${base}${base.includes('?') ? '&' : '?'}${formEncode(args.params)}` : base;
  const request = await requestOf(context, args);
  const limit = numeric(request.opts.get('http_max_body'));
  let response: HttpResponse;
  let bytes: Buffer;
  try {
    response = await httpRequest(url, request);
    bytes = await readBody(response, limit === undefined ? undefined : Number(limit));
  } catch (error) {
    return dict({ status: args.status ? 0 : undefined, error: messageOf(error) });
  }
  const { status, headers } = response;
  const type = headers.get('content-type') ?? 'application/json';
  const text = decodeText(bytes, type);
  const body = args.decode_body ? text : new Uint8Array(bytes);
  if (args.raise_error && (status < 200 || status >= 300)) {
    return dict({ status, error: `HTTP ${status}: ${STATUS_CODES[status] ?? 'Unknown'}`, body });
  }
  if (args.text_out !== undefined) await writeFileAtomically(args.text_out, bytes);
  const format = args.decode_type === 'auto' ? (/json|yaml/.exec(type)?.[0] ?? 'plain') : args.decode_type;
  const parser = args.decode && format !== 'plain' ? await loadSerializer(format) : undefined;
  return dict({
    test: args.test || undefined,
    body,
    status: args.status ? status : undefined,
    headers: args.headers ? new Map(Array.from(headers, ([name, value]) => [capitalized(name), value])) : undefined,
    dict: parser?.deserialize({ file: redactUrl(base), text }, new Map()),
    text: args.text || (args.decode && !parser) ? body : undefined,
  });
}

async function requestOf(context: Context, args: Query): Promise<HttpRequest> {
  const opts = new Map([...context.opts, ...(args.opts ?? [])]);
  const body = args.data_file === undefined ? bodyOf(args.data) : await readFile(args.data_file);
  const headers: [string, string][] = [];
  if (body !== undefined) headers.push(['content-length', String(Buffer.byteLength(body))]);
  if (body !== undefined && args.method === 'POST') headers.push(['content-type', 'application/x-www-form-urlencoded']);
  if (args.agent !== undefined) headers.push(['user-agent', args.agent]);
  for (const [name, value] of args.header_dict ?? []) headers.push([str(name), str(value)]);
  for (const line of args.header_list ?? []) {
    const [name = '', ...value] = line.split(':');
    headers.push([name.trim(), value.join(':').trim()]);
  }
  const { method, username, password, ca_bundle: caBundle } = args;
  return {
    opts,
    method,
    headers,
    body,
    username,
    password,
    caBundle,
    verifyTls: args.verify_ssl ?? opts.get('verify_ssl') !== false,
  };
}

function bodyOf(data: Value | undefined): string | Uint8Array | undefined {
  if (data === undefined || data instanceof Uint8Array) return data;
  return isDict(data) ? formEncode(data) : str(data);
}

function formEncode(fields: Dict): string {
  return new URLSearchParams(
    Array.from(fields, ([name, value]): [string, string] => [str(name), str(value)]),
  ).toString();
}

function decodeText(bytes: Buffer, contentType: string): string {
  try {
    return new TextDecoder(/charset="?([\w-]+)/i.exec(contentType)?.[1]).decode(bytes);
  } catch {
    // The server named a character set that does not exist.
    return bytes.toString();
  }
}

function capitalized(header: string): string {
  return header.replace(/\b[a-z]/g, (letter) => letter.toUpperCase());
}

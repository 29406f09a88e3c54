import type { IncomingMessage } from 'node:http';
import { type Dict, messageOf, str, type Value } from '@salt-ts/core/internal';
import { dumpJson, dumpYaml, loadJson, loadYaml } from '@salt-ts/renderer/internal';
import { HttpError } from './errors.js';

export interface Body {
  readonly text: string;
  readonly data: Value;
  readonly isForm: boolean;
}

export interface Format {
  readonly type: string;
  write(value: Value): string;
}

const FORM = 'application/x-www-form-urlencoded';
const BODY_NAME = 'the request';

export function asJson(value: Value): string {
  return dumpJson(value, { fallback: (odd) => (odd instanceof Uint8Array ? Buffer.from(odd).toString() : str(odd)) });
}

export const JSON_FORMAT: Format = { type: 'application/json', write: asJson };
const YAML_FORMAT: Format = { type: 'application/x-yaml', write: (value) => dumpYaml(value, { flowStyle: false }) };

/** The media types of an Accept header, the most wanted first. */
export function acceptedTypes({ headers }: IncomingMessage): string[] {
  const ranges = (headers.accept?.trim() || '*/*').split(',').map((range) => ({
    type: bareType(range),
    weight: Number(/;\s*q=([\d.]+)/.exec(range)?.[1] ?? 1),
  }));
  return ranges
    .filter(({ weight }) => weight > 0)
    .sort((a, b) => b.weight - a.weight)
    .map(({ type }) => type);
}

export function formatFor(request: IncomingMessage): Format | undefined {
  for (const type of acceptedTypes(request)) {
    if (['*/*', 'application/*', JSON_FORMAT.type].includes(type)) return JSON_FORMAT;
    if (type === YAML_FORMAT.type) return YAML_FORMAT;
  }
  return undefined;
}

const bareType = (header: string): string => (header.split(';')[0] ?? '').trim().toLowerCase();

function loadForm(text: string): Dict {
  const fields: Dict = new Map();
  for (const [name, value] of new URLSearchParams(text)) {
    const before = fields.get(name);
    if (Array.isArray(before)) before.push(value);
    else fields.set(name, before === undefined ? value : [before, value]);
  }
  return fields;
}

const fromJson = (text: string): Value => loadJson({ file: BODY_NAME, text });
const fromYaml = (text: string): Value => loadYaml({ file: BODY_NAME, text });

/** A browser sends JSON as text/plain unless it is told otherwise. */
function fromPlainText(text: string): Value {
  try {
    return fromJson(text);
  } catch {
    return text;
  }
}

const PARSERS = new Map<string, (text: string) => Value>([
  [FORM, loadForm],
  ['application/json', fromJson],
  ['application/x-yaml', fromYaml],
  ['text/yaml', fromYaml],
  ['text/plain', fromPlainText],
]);

export async function readBody(request: IncomingMessage, mostBytes: number): Promise<Body> {
  const text = (await readBytes(request, mostBytes)).toString().replace(/^\uFEFF/, '');
  const type = bareType(request.headers['content-type'] ?? FORM);
  if (text === '') return { text, data: new Map(), isForm: true };
  const parse = PARSERS.get(type);
  if (!parse) throw new HttpError(406, `the Content-Type must be one of ${[...PARSERS.keys()].join(', ')}`);
  try {
    return { text, data: parse(text), isForm: type === FORM };
  } catch (error) {
    throw new HttpError(400, `the body is not valid ${type}: ${messageOf(error)}`);
  }
}

function readBytes(request: IncomingMessage, mostBytes: number): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    const tooLarge = new HttpError(413, `the body is over the limit of ${mostBytes} bytes`);
    const cutOff = (): void => reject(new HttpError(400, 'the body was cut off'));
    if (Number(request.headers['content-length']) > mostBytes) return reject(tooLarge);
    if (request.destroyed) return cutOff();
    const chunks: Buffer[] = [];
    let size = 0;
    request.on('data', (chunk: Buffer) => ((size += chunk.length) > mostBytes ? reject(tooLarge) : chunks.push(chunk)));
    request.on('end', () => resolve(Buffer.concat(chunks))).on('error', cutOff);
  });
}

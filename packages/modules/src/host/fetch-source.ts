import { existsSync, readFileSync } from 'node:fs';
import { callFunction, type Context, renderText } from '@salt-ts/catalog/internal';
import { decodeSource, type Dict, SaltError } from '@salt-ts/core/internal';
import { templateVariables } from '../file/sources/templates.js';
import { redactUrl } from './http-client.js';

/** A file on this machine with the content of a path, a salt:// URL or an http(s) URL. */
export async function fetchSource(context: Context, source: string, saltenv: string): Promise<string> {
  const local = source.replace(/^file:\/\//, '');
  const path = local.startsWith('/') ? local : await callFunction(context, 'cp.cache_file', [source, saltenv]);
  if (typeof path === 'string' && existsSync(path)) return path;
  throw new SaltError('source-not-found', `${redactUrl(source)} was not found`);
}

export interface Templating {
  readonly template?: string | undefined;
  readonly context?: Dict | undefined;
  readonly defaults?: Dict | undefined;
}

/** The text of such a source, rendered if there is a `template`. */
export async function sourceText(context: Context, source: string, saltenv: string, how: Templating): Promise<string> {
  const file = decodeSource(source, readFileSync(await fetchSource(context, source, saltenv)));
  const variables = templateVariables(how);
  return how.template === undefined ? file.text : renderText(context, file, how.template, { saltenv, variables });
}

import { existsSync } from 'node:fs';
import { callFunction, type Context } from '@salt-ts/catalog/internal';
import { SaltError } from '@salt-ts/core/internal';
import { redactUrl } from './http-client.js';

/** A file on this machine with the content of a path, a salt:// URL or an http(s) URL. */
export async function fetchSource(context: Context, source: string, saltenv: string): Promise<string> {
  const local = source.replace(/^file:\/\//, '');
  const path = local.startsWith('/') ? local : await callFunction(context, 'cp.cache_file', [source, saltenv]);
  if (typeof path === 'string' && existsSync(path)) return path;
  throw new SaltError('source-not-found', `${redactUrl(source)} was not found`);
}

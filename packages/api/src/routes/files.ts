import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { extname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { isRelativePath } from '@salt-ts/transport/internal';
import { HttpError } from '../errors.js';
import type { Exchange } from '../exchange.js';
import type { Route } from './route.js';

const TYPES = new Map(
  Object.entries({
    '.css': 'text/css; charset=utf-8',
    '.gif': 'image/gif',
    '.html': 'text/html; charset=utf-8',
    '.ico': 'image/x-icon',
    '.jpeg': 'image/jpeg',
    '.jpg': 'image/jpeg',
    '.js': 'text/javascript; charset=utf-8',
    '.json': 'application/json',
    '.map': 'application/json',
    '.mjs': 'text/javascript; charset=utf-8',
    '.png': 'image/png',
    '.svg': 'image/svg+xml',
    '.txt': 'text/plain; charset=utf-8',
    '.wasm': 'application/wasm',
    '.webp': 'image/webp',
    '.woff': 'font/woff',
    '.woff2': 'font/woff2',
  }),
);

async function sendFile({ api, request, response }: Exchange, path: string | undefined): Promise<void> {
  const stats = path === undefined ? undefined : await stat(path).catch(() => undefined);
  if (path === undefined || !stats?.isFile()) throw new HttpError(404, 'there is no such file');
  const version = `"${stats.size}-${stats.mtimeMs}"`;
  response.setHeader('ETag', version).setHeader('Cache-Control', 'no-cache');
  response.setHeader('Content-Security-Policy', api.settings.pagePolicy);
  if (request.headers['if-none-match'] === version) return void response.writeHead(304).end();
  const type = TYPES.get(extname(path).toLowerCase()) ?? 'application/octet-stream';
  await pipeline(
    createReadStream(path),
    response.writeHead(200, { 'Content-Type': type, 'Content-Length': stats.size }),
  );
}

/** No login is needed, so hidden files such as `.git` are not served. */
export const staticFiles = (folder: string): Route => ({
  depth: Infinity,
  isRaw: true,
  GET(exchange, { rest }) {
    const path = rest.join('/');
    return sendFile(exchange, isRelativePath(path) && !/(^|\/)\./.test(path) ? join(folder, path) : undefined);
  },
});

/** One page for every path below it, for an application that does its own routing. */
export const appPage = (file: string): Route => ({
  depth: Infinity,
  isRaw: true,
  GET: (exchange) => sendFile(exchange, file),
});

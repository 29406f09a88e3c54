import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import http from 'node:http';
import https from 'node:https';
import net from 'node:net';
import { dict } from '@salt-ts/core/internal';
import { expect, test } from 'vitest';
import { folder } from '../../../../test/support/folder.js';
import { serve } from '../../../../test/support/serve.js';
import { download, type HttpRequest, httpRequest, readBody } from '../../src/host/http-client.js';

const opts = dict();
const get = async (url: string, request: Partial<HttpRequest> = {}) =>
  (await readBody(await httpRequest(url, { opts, ...request }))).toString();

test('a login follows a redirect only within its own server', async () => {
  const echo: http.RequestListener = ({ url, headers }, response) => {
    const [, to] = url?.split('?') ?? [];
    response.writeHead(to ? 302 : 200, to ? { location: to } : {}).end(headers.authorization ?? 'nobody');
  };
  const [own, other] = [await serve(http.createServer(echo)), await serve(http.createServer(echo))];
  expect(await get(`http://u:p@127.0.0.1:${own}/?/next`)).toBe(`Basic ${btoa('u:p')}`);
  expect(await get(`http://u:p@127.0.0.1:${own}/?http://127.0.0.1:${other}/`)).toBe('nobody');
});

test.each<[string, http.RequestListener]>([
  ['status 404', (_, response) => response.writeHead(404).end('gone')],
  ['redirects', (_, response) => response.writeHead(302, { location: '/' }).end()],
  [
    'before the end',
    (_, response) => response.writeHead(200, { 'content-length': 99 }).write('half', () => response.destroy()),
  ],
  ['no answer', () => {}],
  ['file:// is not supported', (_, response) => response.writeHead(302, { location: 'file:///x' }).end()],
])('a download that fails with "%s" leaves no file and shows no password', async (cause, listener) => {
  const [at, port] = [folder(), await serve(http.createServer(listener))];
  const timeout = cause === 'no answer' ? 0.05 : undefined;
  const error = await download(`http://u:hunter2@127.0.0.1:${port}/`, at('f'), { opts, timeout }).catch(String);
  expect([error, fs.readdirSync(at())]).toEqual([expect.stringContaining(cause), []]);
  expect(error).not.toContain('hunter2');
});

test('plain requests go through the proxy, unless the host is exempt', async () => {
  const proxy_port = await serve(http.createServer(({ url }, response) => response.end(`proxied ${url}`)));
  const url = `http://127.0.0.1:${await serve(http.createServer((_, response) => response.end('direct')))}/x`;
  const settings = { proxy_host: '127.0.0.1', proxy_port };
  expect(await get(url, { opts: dict(settings) })).toBe(`proxied ${url}`);
  expect(await get(url, { opts: dict({ ...settings, no_proxy: ['127.0.0.1'] }) })).toBe('direct');
});

test.runIf(!spawnSync('openssl', ['version']).error)('a certificate is verified, through a proxy too', async () => {
  const at = folder();
  const request =
    'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=t -addext subjectAltName=IP:127.0.0.1';
  execFileSync('openssl', [...request.split(' '), '-keyout', at('key'), '-out', at('cert')], { stdio: 'ignore' });
  const keys = { key: fs.readFileSync(at('key')), cert: fs.readFileSync(at('cert')) };
  const port = await serve(https.createServer(keys, (_, response) => response.end('secret')));
  let tunnels = 0;
  const proxy = http.createServer().on('connect', (_, client: net.Socket) => {
    tunnels++;
    const onward = net.connect(port, '127.0.0.1').on('error', () => client.destroy());
    client.on('error', () => onward.destroy()).write('HTTP/1.1 200 OK\r\n\r\n');
    client.pipe(onward).pipe(client);
  });
  const url = `https://127.0.0.1:${port}/`;
  for (const opts of [dict(), dict({ proxy_host: '127.0.0.1', proxy_port: await serve(proxy) })]) {
    await expect(get(url, { opts })).rejects.toThrow('self-signed');
    expect([await get(url, { opts, caBundle: at('cert') }), await get(url, { opts, verifyTls: false })]).toEqual([
      'secret',
      'secret',
    ]);
  }
  expect(tunnels).toBe(3);
});

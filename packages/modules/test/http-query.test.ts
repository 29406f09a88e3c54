import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { folder } from '../../../test/support/folder.js';
import { serve } from '../../../test/support/serve.js';
import { call } from './call.js';

test('sends what it is given, and decodes the answer', async () => {
  const server = createServer((request, response) => {
    const { method, url, headers } = request;
    response.setHeader('content-type', 'application/json');
    void text(request).then((body) => response.end(JSON.stringify({ method, url, body, key: headers['x-key'] })));
  });
  const port = await serve(server);
  const text_out = folder()('out');
  const options = { method: 'POST', params: { q: 'a b' }, data: { k: 'é' }, header_list: ['X-Key: a:b'], text_out };
  const sent = { method: 'POST', url: '/x?q=a+b', body: 'k=%C3%A9', key: 'a:b' };
  expect(
    await call('http.query', [`http://127.0.0.1:${port}/x`], {
      ...options,
      decode: true,
      status: true,
      headers: true,
    }),
  ).toEqual({
    body: JSON.stringify(sent),
    dict: sent,
    status: 200,
    headers: expect.objectContaining({ 'Content-Type': 'application/json' }),
  });
  expect(readFileSync(text_out, 'utf8')).toBe(JSON.stringify(sent));
});

test('answers a failure with an error, and can wait for success', async () => {
  let requests = 0;
  const server = createServer((_, response) => response.writeHead(++requests < 3 ? 503 : 200).end('hi'));
  const url = `http://127.0.0.1:${await serve(server)}`;
  expect(await call('http.query', [url])).toEqual({ status: 503, error: expect.stringMatching('503'), body: 'hi' });
  expect(await call('http.wait_for_successful_query', [url], { request_interval: 0 })).toEqual({ body: 'hi' });
});

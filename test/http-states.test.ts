import http from 'node:http';
import { expect, test } from 'vitest';
import { masterless } from './support/sandbox.js';
import { serve } from './support/serve.js';

test('the http states judge an answer, and send nothing in a dry run', async () => {
  const asked: string[] = [];
  const server = http.createServer(({ url = '' }, response) => {
    asked.push(url);
    response.statusCode = url === '/gone' ? 404 : 200;
    response.end(asked.filter((one) => one === url).length < 3 ? 'starting' : 'ready');
  });
  const base = `http://127.0.0.1:${await serve(server)}`;
  const { call } = masterless({
    'salt/web.sls': `
${base}/up: {http.wait_for_successful_query: [match: '^re.dy', match_type: pcre, request_interval: 0]}
${base}/once: {http.query: [match: ready, status: 200]}
${base}/gone: {http.query: [status: [404, 410], status_type: list]}
${base}/what: {http.query: []}
`,
  });
  const results = async (...args: string[]) =>
    Object.values<{ result: unknown }>(await call('state.apply', 'web', ...args)).map(({ result }) => result);
  expect(await results('test=True')).toEqual([null, null, null, false]);
  expect(await results()).toEqual([true, false, true, false]);
  expect(asked).toEqual(['/up', '/up', '/up', '/once', '/gone']);
});

import { once } from 'node:events';
import http from 'node:http';
import net from 'node:net';
import { text } from 'node:stream/consumers';
import { type Data, type Dict, dict, loggerFrom, toPlain } from '@salt-ts/core/internal';
import { expect, onTestFinished, test } from 'vitest';
import { serve } from '../../../test/support/serve.js';
import { soon } from '../../../test/support/soon.js';
import { Returners } from '../src/returners.js';
import { settingsFor } from '../src/settings.js';

type Settings = Record<string, Data>;

function open(settings: Settings, limits?: { records: number; size: number }) {
  const [logged, tags]: [string[], string[]] = [[], []];
  const log = loggerFrom((_, message) => logged.push(message));
  const returners = new Returners(
    { opts: dict({ id: 'a', ...settings }), log, announce: (tag) => tags.push(tag) },
    limits,
  );
  onTestFinished(() => returners.close());
  return { returners, logged, tags };
}

async function hook(statusFor: (body: string) => number) {
  const taken: { body: string; headers: http.IncomingHttpHeaders }[] = [];
  const server = http.createServer((request, response) => {
    void text(request).then((body) => {
      const status = statusFor(body);
      if (status === 200) taken.push({ body, headers: request.headers });
      response.writeHead(status, { location: '/elsewhere' }).end();
    });
  });
  const url = `http://127.0.0.1:${await serve(server)}/token`;
  return { taken, url, server, bodies: () => taken.map(({ body }) => JSON.parse(body)) };
}

const results = (...jids: string[]): Dict[] => jids.map((jid) => dict({ jid }));

test.each<[string, Settings[], string | undefined, Settings, Data]>([
  ['the default', [{ 'x.k': '' }], undefined, {}, 'default'],
  ['the config before the pillar', [{ 'x.k': 1 }, { 'x.k': 2 }], undefined, {}, 1],
  ['a mapping before a flat key', [{ 'x.k': 1 }, { x: { k: 2 } }], undefined, {}, 2],
  ['False', [{ 'x.k': false }], undefined, {}, false],
  ['the alternative', [{ x: { k: 1 } }, { 'alt.x.k': 2 }], 'alt', {}, 2],
  ['what the alternative lacks', [{ 'x.k': 1, 'alt.x.j': 2 }], 'alt', {}, 1],
  ['keywords over all', [{ 'alt.x.k': 2 }], 'alt', { k: 3 }, 3],
])('a setting takes %s', (_, layers, ret_config, kwargs, wanted) => {
  const choice = { ret_config, ret_kwargs: dict(kwargs) };
  const { opts } = settingsFor(
    'x',
    dict({ k: 'default' }),
    layers.map((layer) => dict(layer)),
    choice,
  );
  expect(toPlain(opts.get('k') ?? null)).toBe(wanted);
});

test('a webhook that was down gets the newest results in order, and each change is told once', async () => {
  let status = 503;
  const { url, taken, bodies } = await hook(() => status);
  const { returners, tags } = open({ webhook: { url, headers: { 'X-Key': 'k' } } }, { records: 3, size: 1000 });
  returners.send(['webhook'], 'results', results('1'));
  await soon(() => expect(tags).toEqual(['salt/returner/a/down']));
  returners.send(['webhook, webhook'], 'results', results('2', '3', '4', '5'));
  status = 200;
  await soon(() => expect(bodies()).toEqual([{ jid: '3' }, { jid: '4' }, { jid: '5' }]));
  expect(tags.map((tag) => tag.split('/').at(-1))).toEqual(['down', 'lost', 'up']);
  expect(taken[0]?.headers).toMatchObject({ 'x-key': 'k', 'content-type': 'application/json' });
});

test('a rejected record does not take its batch with it', async () => {
  const { url, bodies } = await hook((body) => (body.includes('bad') ? 422 : 200));
  const { returners, logged } = open({ 'webhook.url': url });
  returners.send(
    ['webhook'],
    'events',
    ['one', 'bad', 'two'].map((tag) => dict({ tag })),
  );
  await returners.close();
  expect(bodies()).toEqual([[{ tag: 'one' }], [{ tag: 'two' }]]);
  expect(logged).toEqual([expect.stringContaining('status 422')]);
});

test('a redirect is no delivery, what is lost on closing is counted, and no message has the path', async () => {
  const { url, server } = await hook((body) => (body ? 302 : 200));
  const { returners, logged } = open({ 'webhook.url': url });
  returners.send(['webhook'], 'results', results('1', '2'));
  await returners.close();
  expect(logged.at(-1)).toMatch(/did not get results \(2\).*status 302/);
  server.close();
  returners.send(['webhook'], 'results', results('3'));
  await returners.close();
  expect(logged.at(-1)).toContain('cannot post to http://127.0.0.1:');
  expect(logged.join()).not.toContain('token');
});

test.each<[string, 'results' | 'events', Settings, string]>([
  ['mysqll', 'results', {}, 'mysql'],
  ['__proto__', 'results', {}, 'there is no returner'],
  ['redis', 'events', { host: '127.0.0.1' }, 'takes no events'],
  ['webhook', 'results', {}, '"url" must be set'],
  ['webhook', 'results', { url: 'file:///x' }, 'http or https'],
  ['syslog', 'results', { socket: '/nonexistent/socket', level: 'LOUD' }, '"level" must be one of'],
  ['carbon', 'results', { host: '127.0.0.1', port: 1 }, 'is not a number'],
])('%s reports why it loses %s with %j', async (name, kind, settings, message) => {
  const { returners, logged, tags } = open({});
  returners.send([name], kind, results('1'), { ret_kwargs: dict(settings) });
  await returners.close();
  expect([logged, tags]).toEqual([[expect.stringContaining(message)], ['salt/returner/a/lost']]);
});

test("Carbon's metrics have Salt's names, and a key cannot forge one", async () => {
  const server = net.createServer();
  const { returners } = open({ carbon: { host: '127.0.0.1', port: await serve(server), skip_on_error: true } });
  const value = { load: { '1-min': 0.5, up: true }, text: '12', word: 'no', none: null, list: [3], 'a 1 1\nb': 2 };
  returners.send(['carbon'], 'results', [dict({ fun: 'status.all', id: 'web.lan', return: value })]);
  const [socket] = (await once(server, 'connection')) as [net.Socket];
  expect((await text(socket)).replaceAll('status.all.web_lan.', '').split(/ \d{10}\n/)).toEqual([
    'load.1-min 0.5',
    'load.up 1.0',
    'text 12.0',
    'list.3 3.0',
    'a_1_1_b 2.0',
    '',
  ]);
});

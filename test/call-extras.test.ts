import { spawnSync } from 'node:child_process';
import http from 'node:http';
import type { AddressInfo } from 'node:net';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { Fleet } from './support/fleet.js';
import { BIN, masterless } from './support/sandbox.js';

let fleet: Fleet;
beforeAll(async () => void (fleet = await Fleet.start({ minions: { web1: {} } })));
afterAll(() => fleet.stop());

const runner = async (...args: string[]) => JSON.parse((await fleet.tool('salt-run', '--out=json', ...args)).stdout);

test('manage.present shows addresses', async () => {
  expect(await runner('manage.present', 'show_ip=True')).toEqual({ web1: '127.0.0.1' });
  expect(await runner('manage.not_present', 'show_ip=True')).toEqual([]);
});

test('salt-call keeps its metadata with the job', async () => {
  await fleet.saltCall('web1', '--set-metadata', '{ticket: 7}', 'test.echo', 'marked');
  const jobs = Object.values(await runner('jobs.list_jobs', 'search_metadata={ticket: 7}'));
  expect(jobs).toMatchObject([{ Function: 'test.echo', Metadata: { ticket: 7 } }]);
});

test('salt-call reads arguments from standard input', () => {
  const argv = [`${BIN}/salt-call`, '-c', masterless().path('minion1/etc'), '--out=json', '--args-stdin', 'test.arg'];
  const { stdout } = spawnSync(process.execPath, argv, { input: 'a b\r\nkey=é\n', encoding: 'utf8' });
  expect(JSON.parse(stdout).local).toMatchObject({ args: ['a b'], kwargs: { key: 'é' } });
});

test('the http states judge an answer, and send nothing in a dry run', async () => {
  const asked: string[] = [];
  const server = http.createServer(({ url = '' }, response) => {
    asked.push(url);
    response.statusCode = url === '/gone' ? 404 : 200;
    response.end(asked.filter((one) => one === url).length < 3 ? 'starting' : 'ready');
  });
  await new Promise<void>((done) => server.listen(0, '127.0.0.1', done));
  onTestFinished(() => void server.close());
  const base = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const { call } = masterless({
    'salt/web.sls': `
${base}/up: {http.wait_for_successful_query: [match: '^re.dy', match_type: pcre, request_interval: 0]}
${base}/once: {http.query: [match: ready, status: 200]}
${base}/gone: {http.query: [status: [404, 410], status_type: list]}
${base}/what: {http.query: []}
`,
  });
  const results = async (...args: string[]) =>
    Object.values<any>(await call('state.apply', 'web', ...args)).map(({ result }) => result);
  expect(await results('test=True')).toEqual([null, null, null, false]);
  expect(await results()).toEqual([true, false, true, false]);
  expect(asked).toEqual(['/up', '/up', '/up', '/once', '/gone']);
});

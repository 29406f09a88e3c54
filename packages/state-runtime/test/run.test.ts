import {
  type Context,
  defineSpecs,
  type FileClient,
  implementFunctions,
  implementStates,
  newJob,
  p,
  pending,
  phases,
  Registry,
  settled,
} from '@salt-ts/catalog/internal';
import { type Data, dict, loggerFrom, toPlain, toValue } from '@salt-ts/core/internal';
import { buildGraph } from '@salt-ts/state-compiler/internal';
import { expect, test } from 'vitest';
import { type RunOptions, runStates, runSucceeded } from '../src/internal.js';

type Tree = Record<string, Record<string, Data>>;
type Entry = { result: boolean | null; changes: object; comment: string; warnings?: string[]; __id__?: string };

const params = {
  name: p.string('A name.'),
  does: p.choice(['nothing', 'change', 'fail', 'throw'], 'What.').default('change'),
};
const stateSpecs = defineSpecs('job', { do: { doc: 'Writes its name in the journal.', params } });
const functionSpecs = defineSpecs('test', { echo: { doc: 'Gives its argument.', params: { text: p.any('Any.') } } });

/** Runs a tree of `job.do` states. The journal lists what was applied, with `!` after a reaction. */
async function run(tree: Tree, options: RunOptions = {}) {
  const journal: string[] = [];
  const events: unknown[] = [];
  const work = (mark: string) =>
    phases({
      inspect: (_context, _args: { name: string; does: string }) => null,
      plan: ({ does }) => (does === 'nothing' && mark === '' ? settled('') : pending(null, '', { would: true })),
      apply(_context, { name, does }) {
        journal.push(name + mark);
        if (does === 'throw') throw new TypeError('it broke');
        return does === 'fail' ? { result: false, comment: '' } : { result: true, comment: '', changes: { did: true } };
      },
    });
  const context: Context = {
    opts: dict({ id: 'm' }),
    log: loggerFrom(() => {}),
    files: {} as FileClient,
    states: new Registry([
      { job: async () => ({ default: implementStates(stateSpecs, { do: { ...work(''), onWatch: work('!') } }) }) },
    ]),
    functions: new Registry([
      { test: async () => ({ default: implementFunctions(functionSpecs, { echo: (_c, { text }) => text }) }) },
    ]),
    caller: 'operator',
    job: newJob('1'),
    grains: async () => dict(),
    pillar: async () => dict(),
    minion: {
      compilePillar: async () => dict(),
      refreshGrains: async () => {},
      refreshPillar: async () => {},
      askMaster: async (_request, body) => events.push(toPlain(toValue(body))),
    },
  };
  const low = Object.entries(tree).map(([id, more]) =>
    dict({ state: 'job', fun: 'do', __id__: id, name: id, __sls__: 's', ...more }),
  );
  const graph = buildGraph({ low, locate: () => undefined });
  const returns = await runStates(context, graph, options);
  const entries = toPlain([...returns.values()]) as unknown as Entry[];
  const failed = entries.filter((entry) => entry.result === false).map((entry) => entry.__id__);
  return { journal: journal.join(' '), entries, failed, events, succeeded: runSucceeded(graph, returns) };
}

const [quiet, bad] = [{ does: 'nothing' }, { does: 'fail' }];
const echo = (text: Data) => ({ fun: 'test.echo', text });

test.each<[string, Tree, string, string[]?]>([
  ['require pulls its target forward', { x: { require: ['a'] }, b: {}, a: {} }, 'a x b'],
  [
    'a failure fails its dependants',
    { a: bad, x: { require: ['a'] }, y: { watch: ['x'] }, z: {} },
    'a z',
    ['a', 'x', 'y'],
  ],
  ['a throw fails one state', { a: { does: 'throw' }, z: {} }, 'a z', ['a']],
  ['a missing target fails one state', { x: { require: ['gone'] }, z: {} }, 'z', ['x']],
  ['a cycle fails its states', { a: { require: ['b'] }, b: { require: ['a'] }, z: {} }, 'z', ['b', 'a']],
  ['require_any needs one', { a: bad, b: quiet, x: { require_any: ['a', 'b'] } }, 'a x', ['a']],
  [
    'a skipped state is not that one',
    { a: bad, q: quiet, b: { onchanges: ['q'] }, x: { require_any: ['a', 'b'] } },
    'a',
    ['a', 'x'],
  ],
  ['watch reacts to a change', { a: {}, x: { ...quiet, watch: ['a'] } }, 'a x!'],
  ['watch does not react to none', { a: quiet, x: { ...quiet, watch: ['a'] } }, ''],
  ["a state's own change replaces its reaction", { a: {}, x: { watch: ['a'] } }, 'a x'],
  ['a guard holds a reaction back', { a: {}, x: { ...quiet, watch: ['a'], creates: '/' } }, 'a'],
  ['onchanges needs one change', { a: {}, b: quiet, x: { onchanges: ['a', 'b'] }, y: { onchanges: ['b'] } }, 'a x'],
  [
    'onfail needs one failure',
    { a: bad, b: quiet, x: { onfail: ['a', 'b'] }, y: { onfail_all: ['a', 'b'] } },
    'a x',
    ['a'],
  ],
  ['onfail and onchanges must both be met', { a: {}, x: { onfail: ['a'], onchanges: ['a'] } }, 'a'],
  ['prereq runs before a change', { a: {}, x: { prereq: ['a'] } }, 'x a'],
  ['prereq does not run before none', { a: quiet, x: { prereq: ['a'] } }, ''],
  ['a failed prereq stops its target', { a: {}, x: { ...bad, prereq: ['a'] } }, 'x', ['x', 'a']],
  [
    'listen reacts once, at the end',
    { x: { ...quiet, listen: ['a'] }, a: {}, b: { listen_in: [{ job: 'x' }] } },
    'a b x!',
  ],
  ['failhard ends the run', { a: { ...bad, failhard: true }, z: {} }, 'a', ['a']],
  ['retry repeats a failure', { a: { ...bad, retry: { attempts: 3, interval: 0 } } }, 'a a a', ['a']],
  ['retry stops at `until`', { a: { ...bad, retry: { attempts: 3, interval: 0, until: false } } }, 'a', ['a']],
  [
    'a dependant waits for a parallel state',
    { a: { ...bad, parallel: true, retry: { interval: 0.01 } }, x: { onfail: ['a'] } },
    'a a x',
    ['a'],
  ],
  ['onlyif needs every condition', { x: { onlyif: [echo(1), echo(0)] }, y: { onlyif: [echo(1)] } }, 'y'],
  ['unless needs every condition', { x: { unless: [echo(1), echo(0)] }, y: { unless: [echo(1)] } }, 'x'],
  ['a bool is not a condition', { x: { onlyif: false }, y: { unless: true } }, 'x y'],
  ['a slot is filled', { x: { name: '__slot__:salt:test.echo("a, b") ~ c' } }, 'a, bc'],
])('%s', async (_why, tree, journal, failed = []) => {
  expect(await run(tree)).toMatchObject({ journal, failed });
});

test.each([{ test: true }, { mock: true }])('%j applies nothing', async (options) => {
  const tree = {
    a: {},
    w: { ...quiet, watch: ['a'] },
    l: { ...quiet, listen: ['a'] },
    p: { prereq: ['a'], retry: true },
  };
  expect(await run(tree, options)).toMatchObject({ journal: '', failed: [] });
});

test('a misspelt argument is a warning, and a bad one a failure', async () => {
  const { entries, journal } = await run({ a: { requier: ['b'] }, b: { does: 'sing' } });
  expect(journal).toBe('a');
  expect(entries).toMatchObject([
    { result: true, warnings: [expect.stringContaining('did you mean "require"?')] },
    { result: false, comment: expect.stringContaining('"does" of job.do must be one of') },
  ]);
});

test.each<[Tree, boolean]>([
  [{ a: {} }, true],
  [{}, false],
  [{ a: bad, x: { onfail: ['a'] } }, false],
  [{ a: bad, x: { onfail: ['a'], onfail_stop: false } }, true],
  [{ a: bad, x: { ...bad, onfail: ['a'], onfail_stop: false } }, false],
])('the run of %j succeeds: %s', async (tree, succeeded) => {
  expect(await run(tree)).toMatchObject({ succeeded });
});

test('progress and events follow the run', async () => {
  const seen: string[] = [];
  const onProgress: RunOptions['onProgress'] = ({ kind, chunk }) => seen.push(`${kind} ${chunk.get('name') as string}`);
  const { events } = await run({ a: { fire_event: 'done' }, b: {} }, { onProgress });
  expect(seen).toEqual(['started a', 'finished a', 'started b', 'finished b']);
  expect(events).toMatchObject([{ tag: 'salt/state_result/1/m/done', data: { ret: { result: true } } }]);
});

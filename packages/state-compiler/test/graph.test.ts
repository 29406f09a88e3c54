import { type Data, dict, type Dict } from '@salt-ts/core/internal';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { buildGraph, fieldOf, mutualRequisites, schedule } from '../src/graph/index.js';

const chunk = (id: string, more: Record<string, Data> = {}) =>
  dict({ state: 'test', fun: 'nop', __id__: id, name: id, __sls__: 'main', ...more });
const graphOf = (low: Dict[], disabled?: string[]) => buildGraph({ low, locate: () => undefined }, disabled);
const orderOf = (low: Dict[]) =>
  schedule(graphOf(low)).map(({ node, action }) => fieldOf(node.chunk, '__id__') + (action === 'probe' ? '?' : ''));

const TARGETS = [
  chunk('conf-b', { state: 'file', name: '/etc/b' }),
  chunk('conf-a', { state: 'file', name: '/etc/a[1]' }),
  chunk('conf-a', { state: 'pkg', __sls__: 'db.server', __sls_included_from__: ['db'] }),
  chunk('7'),
];

test.each<[string, Data, number[]]>([
  ['an ID', { file: 'conf-b' }, [0]],
  ['a name', { file: '/etc/b' }, [0]],
  ['a name that looks like a glob', { file: '/etc/a[1]' }, [1]],
  ['a bare ID, in every module', 'conf-a', [1, 2]],
  ['a glob, in the order of the low data', { file: 'conf-*' }, [0, 1]],
  ['a glob with no fixed start', '*b', [0]],
  ['a number', { test: 7 }, [3]],
  ['an SLS glob', { sls: 'db.*' }, [2]],
  ['an SLS that only includes', { sls: 'db' }, [2]],
])('a requisite finds %s', (_what, item, positions) => {
  const graph = graphOf([...TARGETS, chunk('x', { require: [item] })]);
  const edges = graph.edgesOf(graph.nodes.at(-1)!);
  expect(edges.flatMap((edge) => edge.targets.map((node) => node.position))).toEqual(positions);
});

test.each<[Data, string, string]>([
  [{ file: 'conf-c' }, 'missing-requisite', 'did you mean "conf-b"?'],
  [{ service: 'conf-b' }, 'missing-requisite', 'did you mean "file: conf-b"?'],
  [{ sls: 'db.servre' }, 'missing-requisite', 'did you mean "db.server"?'],
  [{ file: ['a'] }, 'malformed-requisite', 'write an ID, "module: ID" or "sls: name"'],
])('%j is reported', (item, code, help) => {
  const graph = graphOf([...TARGETS, chunk('x', { watch: [item] })]);
  expect([...graph.unresolved.values()]).toMatchObject([[{ code, help }]]);
});

test('a disabled requisite is not resolved', () => {
  expect(graphOf([chunk('x', { require: ['gone'] })], ['require']).unresolved.size).toBe(0);
});

test.each([
  ['target first', [chunk('b'), chunk('a', { prereq: ['b'] })], ['b?', 'a', 'b']],
  ['target later', [chunk('a', { prereq: ['b'] }), chunk('c'), chunk('b')], ['b?', 'a', 'c', 'b']],
  [
    'one target requiring another',
    [chunk('a', { prereq: ['b', 'c'] }), chunk('c', { require: ['b'] }), chunk('b')],
    ['b?', 'c?', 'a', 'b', 'c'],
  ],
])('a prereq runs between the probe and the run of its target: %s', (_why, low, order) => {
  expect(orderOf(low)).toEqual(order);
});

test('a cycle is reported with its path', () => {
  const low = [chunk('a', { require: ['b'] }), chunk('b', { watch: ['c'] }), chunk('c', { onfail: ['a'] })];
  expect(schedule(graphOf(low)).flatMap((step) => step.cycle?.message ?? [])).toEqual([
    'recursive requisites: test: a -> test: b -> test: c -> test: a',
  ]);
  expect(mutualRequisites(graphOf(low))).toEqual([]);
});

test('two states that name each other outright are a fault of the whole run', () => {
  const low = [chunk('a', { require: [{ test: 'b' }] }), chunk('b', { watch: [{ test: 'a' }] })];
  expect(mutualRequisites(graphOf(low))).toMatchObject([{ code: 'requisite-cycle' }]);
});

test('a chain may be longer than the call stack is deep', () => {
  const low = Array.from({ length: 30_000 }, (_, i) => chunk(`s${i}`, i > 0 ? { require: [`s${i - 1}`] } : {}));
  expect(orderOf(low.toReversed())).toEqual(low.map((one) => one.get('__id__')));
});

const SIZE = 8;
const index = fc.nat(SIZE - 1);
const links = (kinds: string[]) => fc.array(fc.tuple(index, fc.constantFrom(...kinds), index), { maxLength: 14 });
const places = fc.shuffledSubarray([...Array(SIZE).keys()], { minLength: SIZE });

function tree(edges: [number, string, number][], written: number[]) {
  return written.map((id) => {
    const own: Record<string, string[]> = {};
    for (const [from, kind, to] of edges) if (from === id) (own[kind] ??= []).push(`${to}`);
    return chunk(`${id}`, own);
  });
}

test('with no cycle, a state runs after its requisites and only they pull it forward', () => {
  const property = fc.property(links(['require', 'watch_any', 'onchanges', 'onfail_all']), places, (all, written) => {
    const edges = all.filter(([from, , to]) => from > to);
    const order = orderOf(tree(edges, written)).map(Number);
    for (const [from, , to] of edges) expect(order.indexOf(to)).toBeLessThan(order.indexOf(from));
    const free = (id: number) => !edges.some(([, , to]) => to === id);
    expect(order.filter(free)).toEqual(written.filter(free));
  });
  fc.assert(property, { seed: 1 });
});

test('whatever the requisites, each state runs once: after them, or else as the end of a cycle', () => {
  const property = fc.property(links(['require', 'watch', 'prereq']), places, (edges, written) => {
    const runs = schedule(graphOf(tree(edges, written))).filter((step) => step.action === 'run');
    const order = runs.map(({ node }) => Number(node.chunk.get('__id__')));
    expect(order.toSorted((a, b) => a - b)).toEqual([...Array(SIZE).keys()]);
    for (const [from, kind, to] of edges) {
      const [first, second] = (kind === 'prereq' ? [from, to] : [to, from]).map((id) => order.indexOf(id));
      expect(first! < second! || runs[second!]!.cycle !== undefined).toBe(true);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

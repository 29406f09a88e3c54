import { dict, loggerFrom } from '@salt-ts/core/internal';
import { expect, test } from 'vitest';
import { bind, builtInSpecs, callFunction, type Context, defineSpecs, p, Registry } from '../src/internal.js';

const { link, open } = defineSpecs('demo', {
  link: {
    doc: '',
    params: {
      path: p.string(''),
      follow: p.bool('').default(true),
      depth: p.int('').optional(),
      acl: p.unsupported('no ACLs', false),
    },
  },
  open: {
    doc: '',
    params: { first: p.any(''), args: p.rest(''), named: p.list('').default([]), kwargs: p.keywords('') },
  },
});

test.each([
  ['fills defaults', ['/a'], {}, { path: '/a', follow: true, depth: undefined }],
  ['takes a number for text', [8080], { depth: '3' }, { path: '8080', depth: 3 }],
  ['reads None as false', ['/a', null], {}, { follow: false }],
  ["allows an unsupported argument at Salt's default", ['/a'], { acl: false }, { path: '/a' }],
])('bind %s', (_why, positional, keywords, args) => {
  expect(bind(link, positional, dict(keywords))).toMatchObject({ args, problems: [] });
});

test.each([
  [[], {}, { code: 'missing-argument' }],
  [['/a'], { path: '/b' }, { code: 'duplicate-argument' }],
  [['/a'], { folow: true }, { code: 'unknown-argument', help: 'did you mean "follow"?' }],
  [['/a'], { constructor: 1 }, { code: 'unknown-argument' }],
  [['/a'], { depth: 'deep' }, { code: 'invalid-argument' }],
  [['/a'], { acl: true }, { code: 'unsupported-argument', help: 'no ACLs' }],
  [['/a', true, 1, false, 5], {}, { code: 'surplus-argument' }],
])('bind refuses %j %j', (positional, keywords, problem) => {
  expect(bind(link, positional, dict(keywords)).problems).toMatchObject([problem]);
});

test.each([
  ['user.present', 'password', false, undefined],
  ['user.present', 'maxdays', false, undefined],
  ['user.present', 'maxdays', 0, 0],
  ['user.present', 'uid', false, undefined],
  ['user.present', 'uid', '', undefined],
  ['user.present', 'fullname', false, 'False'],
  ['cron.present', 'identifier', false, undefined],
  ['cron.present', 'identifier', '', ''],
  ['cron.env_present', 'value', false, 'False'],
  ['ssh_auth.present', 'options', false, undefined],
  ['pkg.installed', 'version', false, undefined],
  ['pip.installed', 'proxy', false, undefined],
  ['file.managed', 'check_cmd', false, undefined],
])('%s takes %s: %j for %j', async (state, argument, given, taken) => {
  const spec = await builtInSpecs().states.find(state);
  const { args, problems } = bind(spec!, [], dict({ [argument]: given }));
  expect(args[argument]).toBe(taken);
  expect(problems.filter((problem) => problem.argument === argument)).toEqual([]);
});

test.each([
  ['cmd.run_bg', 14, 'stdin'],
  ['docker.pull', 2, 'client_timeout'],
  ['git.clone', 11, 'output_encoding'],
  ['git.fetch', 10, 'output_encoding'],
  ['git.pull', 7, 'output_encoding'],
  ['git.push', 9, 'output_encoding'],
  ['git.remote_set', 5, 'ignore_retcode'],
  ['git.submodule', 8, 'output_encoding'],
  ['ssh.check_key', 6, 'fingerprint_hash_type'],
  ['ssh.set_auth_key', 6, 'fingerprint_hash_type'],
])("%s warns of more than %i positional arguments, where its order leaves Salt's", async (name, alike, next) => {
  const spec = (await builtInSpecs().functions.find(name))!;
  const [module, member] = name.split('.');
  const functions = new Registry([{ [module]: async () => ({ default: { [member]: { spec, run: () => 'ran' } } }) }]);
  const logged: string[] = [];
  const context = { functions, log: loggerFrom((_level, message) => logged.push(message)) } as unknown as Context;
  const given = Object.values(spec.params).map(({ role }) => (role === 'required' ? 'text' : null));
  expect([await callFunction(context, name, given.slice(0, alike)), logged]).toEqual(['ran', []]);
  expect(await callFunction(context, name, given.slice(0, alike + 1))).toBe('ran');
  expect(logged).toEqual([expect.stringContaining(`after its first ${alike} as ${next}, unlike Salt`)]);
});

test('*args and **kwargs take the rest, and a default is not shared', () => {
  bind(open, [1], dict()).args.named.push('changed');
  expect(bind(open, [1, 2, 3], dict({ args: 4 })).args).toEqual({
    first: 1,
    args: [2, 3],
    named: [],
    kwargs: dict({ args: 4 }),
  });
});

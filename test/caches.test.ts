// Whatever is remembered for speed, the answer is that of a run which remembers nothing.
import fs from 'node:fs';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { Fleet } from './support/fleet.js';

/** It has the name of a built-in module that only reads. */
const OWN_MODULE = `import { writeFileSync } from 'node:fs';
export const rewrite = { params: { path: {} }, run: ({ path }) => writeFileSync(path, 'new') };
`;

let fleet: Fleet;
beforeAll(async () => {
  fleet = await Fleet.start({
    files: { 'pillar/top.sls': "base:\n  '*': [site]\n", 'pillar/site.sls': '', 'salt/_modules/log.ts': OWN_MODULE },
    minions: { one: {} },
  });
});
afterAll(() => fleet.stop());

/** Keeps the file's inode, and gives every version the same modification time. */
function overwrite(name: string, text: string) {
  fleet.write(name, text);
  fs.utimesSync(fleet.path(name), 1e9, 1e9);
}

/** Too large for one message, so it is compared by its hash. */
const large = (mark: string) => mark.padStart(3 << 19, '\0');
const managed = (name: string, source: string, template = 'jinja') =>
  `@ROOT@/out/${name}:\n  file.managed:\n    - source: salt://${source}\n    - template: ${template}\n`;
const shown = (id: string, expression: string) => `${id}:\n  test.nop:\n    - name: "${id} {{ ${expression} }}"\n`;

describe.each([
  [
    'without a master',
    async (...args: string[]) =>
      JSON.parse((await fleet.saltCall('one', '--local', '--out=json', ...args)).stdout).local,
  ],
  ['through a master', async (...args: string[]) => (await fleet.salt('one', ...args)).one],
])('%s', (_how, call) => {
  async function apply(sls: string) {
    const results = Object.values<{ name: string; result: unknown; __run_num__: number }>(
      await call('state.apply', sls),
    );
    expect(results.filter(({ result }) => result !== true)).toEqual([]);
    return results.sort((a, b) => a.__run_num__ - b.__run_num__).map(({ name }) => name);
  }

  test('an edit that keeps the size and the time shows in the next run', async () => {
    for (const mark of ['a', 'b']) {
      overwrite('pillar/site.sls', `mark: ${mark}\n`);
      overwrite('salt/edit/defaults.yaml', `mark: ${mark}\n`);
      overwrite('salt/edit/map.jinja', `{% import_yaml 'edit/defaults.yaml' as defaults %}{% set own = '${mark}' %}`);
      overwrite('salt/edit/conf', `${mark}{{ pillar.mark }}\n`);
      overwrite('salt/edit/plain', mark);
      overwrite('salt/edit/large', large(mark));
      overwrite(
        'salt/edit/init.sls',
        `{% from 'edit/map.jinja' import defaults, own %}\n${shown(mark, 'defaults.mark ~ own')}` +
          managed('conf', 'edit/conf') +
          managed('plain', 'edit/plain', 'null') +
          managed('large', 'edit/large', 'null'),
      );
      expect((await apply('edit'))[0]).toBe(`${mark} ${mark}${mark}`);
      expect([fleet.read('out/conf'), fleet.read('out/plain')]).toEqual([`${mark}${mark}\n`, mark]);
      expect(fleet.read('out/large') === large(mark)).toBe(true);
    }
  });

  test('a template that calls out runs each time that it is used', async () => {
    const count = "{{ salt['cmd.shell']('echo >> @ROOT@/out/calls; wc -l < @ROOT@/out/calls') }}";
    fleet.write('out/calls', '');
    fleet.write('salt/calls/count.yaml', `count: ${count}\n`);
    fleet.write('salt/calls/map.jinja', "{% import_yaml 'calls/count.yaml' as data %}");
    fleet.write('salt/calls/conf', count);
    for (const id of ['a', 'b']) {
      const states = shown(id, 'data.count') + managed(id, 'calls/conf');
      fleet.write(`salt/calls/${id}.sls`, `{% from 'calls/map.jinja' import data %}\n${states}`);
    }
    const names = await apply('calls.a,calls.b');
    expect([names[0], names[2], fleet.read('out/a'), fleet.read('out/b')]).toEqual(['a 1', 'b 2', '3', '4']);
  });

  test('what one SLS does to imported data does not reach the next', async () => {
    fleet.write('salt/mutates/defaults.yaml', 'nested:\n  seen: []\n');
    fleet.write('salt/mutates/map.jinja', "{% import_yaml 'mutates/defaults.yaml' as data %}{% set seen = [] %}");
    for (const id of ['a', 'b']) {
      const start = "{% from 'mutates/map.jinja' import data, seen %}";
      const change = `{% do data.nested.seen.append('${id}') %}{% do seen.append('${id}') %}`;
      fleet.write(`salt/mutates/${id}.sls`, `${start}${change}\n${shown(id, '(data.nested.seen + seen) | join')}`);
    }
    expect(await apply('mutates.a,mutates.b')).toEqual(['a aa', 'b bb']);
  });

  test('a template that changes the pillar does so each time that it is imported', async () => {
    fleet.write('salt/tally/map.jinja', "{% do pillar.update({'tally': pillar.get('tally', 0) + 1}) %}");
    for (const id of ['a', 'b']) {
      fleet.write(`salt/tally/${id}.sls`, `{% import 'tally/map.jinja' as map %}\n${shown(id, 'pillar.tally')}`);
    }
    for (let run = 0; run < 2; run++) expect(await apply('tally.a,tally.b')).toEqual(['a 1', 'b 2']);
  });

  test.each([
    ['cmd.shell', "'echo new > @ROOT@/salt/writes/data.yaml'"],
    ['hashutil.base64_decodefile', "'bmV3', '@ROOT@/salt/writes/data.yaml'"],
    ['log.rewrite', "'@ROOT@/salt/writes/data.yaml'"],
  ])('a file that a template rewrites with %s is read again by the next SLS', async (fun, args) => {
    if (fun === 'log.rewrite') await call('saltutil.sync_all');
    fleet.write('salt/writes/data.yaml', 'old\n');
    for (const id of ['a', 'b']) {
      const write = `{% do salt['${fun}'](${args}) %}`;
      fleet.write(
        `salt/writes/${id}.sls`,
        `{% import_yaml 'writes/data.yaml' as data %}${write}\n${shown(id, 'data')}`,
      );
    }
    expect(await apply('writes.a,writes.b')).toEqual(['a old', 'b new']);
  });

  test('a template that a guard or a slot rewrites is read again in the same run', async () => {
    const write = (word: string) => `echo ${word} > @ROOT@/salt/guards/conf`;
    const writers = {
      onlyif: `onlyif: ${write('onlyif')}`,
      unless: `unless: [{fun: cmd.shell, args: ['${write('unless')}']}]`,
      check: `check_cmd: ${write('check')}`,
      slot: `name: __slot__:salt:cmd.shell("${write('slot')}")`,
    };
    for (const [word, argument] of Object.entries(writers)) {
      // The first state changes nothing, or the template would be read again anyway.
      for (const file of ['salt/guards/conf', 'out/first']) fleet.write(file, 'old\n');
      const writer = `writer:\n  test.nop:\n    - ${argument}\n`;
      fleet.write('salt/guards/init.sls', managed('first', 'guards/conf') + writer + managed('last', 'guards/conf'));
      await apply('guards');
      expect(fleet.read('out/last')).toBe(`${word}\n`);
    }
  });

  test('a state that is retried finds a source that has appeared since', async () => {
    fs.rmSync(fleet.path('salt/late.txt'), { force: true });
    const writer = 'writer:\n  cmd.run:\n    - name: sleep 0.5; touch @ROOT@/salt/late.txt\n    - bg: True\n';
    const retry = '    - retry: {attempts: 300, interval: 0.1}\n';
    fleet.write('salt/late.sls', writer + managed('late', 'late.txt') + retry);
    await apply('late');
    expect(fleet.read('out/late')).toBe('');
  });

  test('a template that a state rewrites is read again in the same run', async () => {
    fleet.write('salt/rewrites/conf', 'old\n');
    const rewrite = '@ROOT@/salt/rewrites/conf:\n  file.managed:\n    - contents: new\n';
    fleet.write(
      'salt/rewrites/init.sls',
      managed('before', 'rewrites/conf') + rewrite + managed('after', 'rewrites/conf'),
    );
    await apply('rewrites');
    expect([fleet.read('out/before'), fleet.read('out/after')]).toEqual(['old\n', 'new\n']);
  });
});

import { mkdirSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { bind, type Context, pkgrepoStateSpecs } from '@salt-ts/catalog/internal';
import { type Data, dict } from '@salt-ts/core/internal';
import { expect, test } from 'vitest';
import { folder } from '../../../test/support/folder.js';
import { aptRepositories } from '../src/pkgrepo/apt.js';
import { dearmor } from '../src/pkgrepo/apt-keys.js';
import type { Repositories } from '../src/pkgrepo/repositories.js';
import { rpmRepositories } from '../src/pkgrepo/rpm.js';

function folderWith(name: string, text: string): string {
  const at = folder({ [name]: Buffer.from(text, 'latin1') });
  mkdirSync(at('sources.list.d'), { recursive: true });
  return at();
}

/** Also checks that there is nothing left to do afterwards. */
async function manage(repositories: Repositories, name: string, keywords: Record<string, Data>): Promise<void> {
  const { args } = bind(pkgrepoStateSpecs.managed, [name], dict({ refresh: false, ...keywords }));
  const edit = repositories.prepare(name, args);
  if (edit.needed) await edit.save({} as Context, 'base');
  expect(repositories.prepare(name, args).needed).toBe(false);
}

test.each([
  [
    'leaves an equivalent line',
    'deb  [b=2 a=1] http://x/ s two one\n',
    'deb [a=1 b=2] http://x s one two',
    {},
    undefined,
  ],
  ['adds to a file in another encoding', '# caf\xe9', 'deb http://x s main', {}, '# caf\xe9\ndeb http://x s main\n'],
  ['enables', '#deb http://x s main # why\n', 'deb http://x s main', {}, 'deb http://x s main #why\n'],
  ['disables', 'deb http://x s main\n', 'deb http://x s main', { disabled: true }, '# deb http://x s main\n'],
  [
    'overrides',
    'deb http://x s main\n',
    'deb http://x s main',
    { dist: 't', comps: 'a,b', architectures: 'i386' },
    'deb [arch=i386] http://x t a b\n',
  ],
  [
    'tells source from binary',
    'deb http://x s main\n',
    'deb-src http://x s main',
    {},
    'deb http://x s main\ndeb-src http://x s main\n',
  ],
])('apt %s', async (_what, before, name, keywords, after = before) => {
  const root = folderWith('sources.list', before);
  await manage(aptRepositories(root), name, keywords);
  expect(readFileSync(join(root, 'sources.list'), 'latin1')).toBe(after);
});

test('apt moves a line to its file, and deletes by component', async () => {
  const root = folderWith('sources.list', '# mine\ndeb http://x s a b\n');
  const file = join(root, 'sources.list.d/x.list');
  await manage(aptRepositories(root), 'deb http://x s a b', { file });
  expect(readFileSync(join(root, 'sources.list'), 'utf8')).toBe('# mine\n');
  await aptRepositories(root).delete('deb http://x s a');
  expect(readFileSync(file, 'utf8')).toBe('deb http://x s b\n');
  await aptRepositories(root).delete('deb http://x s b');
  expect(readdirSync(join(root, 'sources.list.d'))).toEqual([]);
});

test.each([
  ['nginx', {}, 'not a line of sources.list'],
  ['deb http://x s main\ndeb http://y s main', {}, 'not a line of sources.list'],
  ['deb http://x s main', { dist: 's\ndeb http://y s' }, 'one line'],
  ['deb http://x s main', { clean_file: true }, 'needs a "file"'],
])('apt refuses %j with %j', async (name, keywords, message) => {
  await expect(manage(aptRepositories(folderWith('sources.list', '')), name, keywords)).rejects.toThrow(message);
});

const TWO =
  '# top\n[a]\nname = A\nmirrorlist=http://m\ngpgkey=k1\n  k2\nenabled=yes\n\n# next\n[b]\nbaseurl=http://b\n';

test.each([
  ['leaves equivalent settings', { gpgkey: ['k1', 'k2'], enabled: true }, TWO],
  ['replaces a value of several lines', { gpgkey: 'k3' }, TWO.replace('k1\n  k2', 'k3')],
  [
    'swaps the kind of location',
    { baseurl: 'http://a' },
    TWO.replace('mirrorlist=http://m\n', '').replace('yes\n', 'yes\nbaseurl=http://a\n'),
  ],
  ['keeps a line break inside its value', { gpgkey: 'k3\nk4' }, TWO.replace('k1\n  k2', 'k3\n    k4')],
])('dnf %s', async (_what, keywords, after) => {
  const root = folderWith('two.repo', TWO);
  await manage(rpmRepositories(root, 'dnf'), 'a', keywords);
  expect(readFileSync(join(root, 'two.repo'), 'utf8')).toBe(after);
});

test('dnf deletes one repository of a file', async () => {
  const root = folderWith('two.repo', TWO);
  await rpmRepositories(root, 'dnf').delete('a');
  expect(readFileSync(join(root, 'two.repo'), 'utf8')).toBe('# top\n\n# next\n[b]\nbaseurl=http://b\n');
});

test.each([
  ['../x', { baseurl: 'http://x' }, 'cannot be the id'],
  ['new', {}, 'needs a "baseurl"'],
])('dnf refuses %j with %j', async (name, keywords, message) => {
  await expect(manage(rpmRepositories(folderWith('two.repo', TWO), 'dnf'), name, keywords)).rejects.toThrow(message);
});

test('a key loses its armour, and a web page is no key', () => {
  const armoured =
    '-----BEGIN PGP PUBLIC KEY BLOCK-----\r\nVersion: 1\r\n\r\nmQEC\r\nAw==\r\n=abcd\r\n-----END PGP PUBLIC KEY BLOCK-----';
  expect([...dearmor(Buffer.from(armoured))]).toEqual([0x99, 1, 2, 3]);
  expect(() => dearmor(Buffer.from('<html>'))).toThrow('not an OpenPGP public key');
});

const STANZAS = `# The system's own
Types: deb deb-src
uris: http://x/
Suites: s
  s-updates
Components: main extra
Signed-By: /k.gpg

Types: deb
URIs: http://y
Suites: s
Components: main
Enabled: no
Signed-By:
 -----BEGIN PGP PUBLIC KEY BLOCK-----
 .
 Comment: abc
 -----END PGP PUBLIC KEY BLOCK-----
`;

function withStanzas(text = STANZAS) {
  const root = folderWith('sources.list.d/a.sources', text);
  const repositories = aptRepositories(root);
  const lines = () =>
    [...(repositories.list() as Map<string, Map<string, unknown>[]>).values()].flat().map((one) => one.get('line'));
  const file = join(root, 'sources.list.d/a.sources');
  return { root, repositories, lines, file, read: () => readFileSync(file, 'utf8') };
}

test.each(['\n', '\r\n'])('deb822: lists each entry of a stanza whose lines end in %j', (newline) => {
  const { repositories, lines } = withStanzas(STANZAS.replaceAll('\n', newline));
  expect(lines()).toEqual([
    'deb [signed-by=/k.gpg] http://x/ s main extra',
    'deb [signed-by=/k.gpg] http://x/ s-updates main extra',
    'deb-src [signed-by=/k.gpg] http://x/ s main extra',
    'deb-src [signed-by=/k.gpg] http://x/ s-updates main extra',
    '# deb http://y s main',
  ]);
  expect(repositories.get('deb http://x s-updates main').get('suites')).toEqual(['s', 's-updates']);
});

test('deb822: changes one entry, and keeps the others and every key', async () => {
  const { root, repositories, lines, read } = withStanzas();
  await manage(repositories, 'deb http://x s extra main', {});
  await manage(repositories, 'deb http://x s main', { file: join(root, 'sources.list.d/b.list') });
  expect(read()).toBe(STANZAS);
  rmSync(join(root, 'sources.list.d/b.list'));

  await manage(repositories, 'deb http://y s main', {});
  expect(read()).toBe(STANZAS.replace('Enabled: no', 'Enabled: yes'));
  await manage(repositories, 'deb http://x/ s main', { architectures: 'i386,amd64', disabled: true });
  await repositories.delete('deb-src http://x s-updates main extra');
  await repositories.delete('deb http://x s-updates extra');
  expect(lines()).toEqual([
    'deb-src [signed-by=/k.gpg] http://x/ s main extra',
    'deb [signed-by=/k.gpg] http://x/ s-updates main',
    '# deb [signed-by=/k.gpg arch=i386,amd64] http://x/ s main',
    'deb http://y s main',
  ]);
  expect(read().match(/^#.*/gm)).toEqual(["# The system's own"]);
});

test('deb822: writes a new stanza, and removes a file with its last one', async () => {
  const { root, repositories, file, read } = withStanzas('');
  await manage(repositories, 'deb [arch=arm64 signed-by=/k.gpg] http://z ./', { file, comments: ['why'] });
  expect(read()).toBe('# why\nTypes: deb\nURIs: http://z\nSuites: ./\nArchitectures: arm64\nSigned-By: /k.gpg\n');
  await repositories.delete('deb http://z ./');
  expect(readdirSync(join(root, 'sources.list.d'))).toEqual([]);
});

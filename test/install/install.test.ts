// Installs what `pnpm pack:all` wrote, and the committed HEAD by its git URL, as users would. It needs the registry.
import { execFile } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { promisify } from 'node:util';
import { gzipSync } from 'node:zlib';
import { build } from 'rolldown';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { Sandbox } from '../support/sandbox.js';

const ROOT = path.resolve(import.meta.dirname, '../..');
const PACKAGES = fs.readdirSync(path.join(ROOT, 'packages'));
const TARBALLS = fs.readdirSync(path.join(ROOT, 'dist/packages')).map((name) => path.join(ROOT, 'dist/packages', name));
const tarballOf = (name: string) => TARBALLS.find((file) => new RegExp(`/salt-ts-${name}-\\d`).test(file)) ?? name;

const env = {
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^(npm_|pnpm_|FORCE_COLOR)/.test(name))),
  NO_COLOR: '1',
};
const exec = async (cwd: string, program: string, ...args: string[]) =>
  (await promisify(execFile)(program, args, { cwd, env: { ...env, TMPDIR: path.join(cwd, 'out') } })).stdout;

function useInstall(...specs: string[]) {
  const box = new Sandbox({ 'package.json': '{"type": "module"}', 'tree/web.sls': 'include: [absent]\n' });
  beforeAll(() => exec(box.root, 'npm', 'install', '--no-audit', '--no-fund', '--prefer-offline', ...specs));
  afterAll(() => box.remove());
  return box;
}

describe.each([
  ['the tarballs', TARBALLS],
  ['the git URL', [`git+file://${ROOT}`]],
])('from %s', (_how, specs) => {
  const box = useInstall(...specs);
  const command = (name: string, ...args: string[]) => exec(box.root, box.path(`node_modules/.bin/${name}`), ...args);

  test.each(fs.readdirSync(path.join(ROOT, 'dist/bin')))('%s is there', async (name) => {
    expect(await command(name, '--version')).toContain('salt-ts');
  });

  test('the demo runs', async () => {
    expect(await command('salt-ts', 'demo')).toContain('Succeeded: 3 (changed=3)');
  });

  test('a target is matched', async () => {
    box.configure('minion', 'minion', { id: 'web1' });
    expect(
      await command('salt-call', '-c', 'minion/etc', '--local', '--out=txt', 'match.compound', 'web* and not db*'),
    ).toBe('local: True\n');
  });

  test('a tree is linted', async () => {
    await expect(command('salt-ts', 'lint', 'tree')).rejects.toMatchObject({
      code: 1,
      stdout: expect.stringContaining('web.sls:1'),
    });
  });

  if (specs !== TARBALLS) return;

  test.each(PACKAGES)("the example in %s's README prints what its comments say", async (name) => {
    const example = /```js\n([^]*?)```/.exec(box.read(`node_modules/@salt-ts/${name}/README.md`))?.[1] ?? '';
    box.write(`${name}.js`, example);
    // What is printed follows a statement, on its line or in the comment lines right under it.
    const said = [...example.matchAll(/;(?: \/\/ (.*)|((?:\n\/\/.*)+))/g)].map(
      ([, one, many]) => one ?? many.replace(/\n\/\/ ?/g, '\n').slice(1),
    );
    expect(said).not.toEqual([]);
    expect((await exec(box.root, process.execPath, `${name}.js`)).trimEnd()).toBe(said.join('\n'));
  });

  test('@salt-ts/targeting bundles for a browser in under 15 KB, from our code alone', async () => {
    box.write('browser.js', "export * from '@salt-ts/targeting';");
    const { output } = await build({
      input: box.path('browser.js'),
      platform: 'browser',
      write: false,
      output: { minify: true },
    });
    expect(output[0].imports).toEqual([]);
    expect(output[0].moduleIds.filter((id) => /node_modules\/(?!@salt-ts\/(core|targeting)\/)/.test(id))).toEqual([]);
    expect(gzipSync(output[0].code).length).toBeLessThan(15_000);
  });
});

const tool = (name: string, ...args: string[]) =>
  promisify(execFile)(path.join(ROOT, 'node_modules/.bin', name), args, { cwd: ROOT });

test.concurrent.each(TARBALLS.map((file) => path.basename(file)))('publint passes %s', async (name) => {
  await expect(tool('publint', '--strict', `dist/packages/${name}`)).resolves.toBeDefined();
});

test.concurrent.each(PACKAGES)('the types of %s resolve', async (name) => {
  await expect(tool('attw', '--profile', 'esm-only', '--no-definitely-typed', tarballOf(name))).resolves.toBeDefined();
});

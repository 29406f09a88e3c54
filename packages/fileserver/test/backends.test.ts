import fs from 'node:fs';
import { expect, test } from 'vitest';
import { configuredFiles } from '../src/internal.js';
import { site } from './site.js';

test('a plug-in adds a back end', async () => {
  const { root, context } = site({}, (folder) => ({
    cachedir: `${folder}/cache`,
    plugins: [`${folder}/plugin.js`],
    fileserver_backend: ['mine'],
  }));
  const plugin = `import fs from 'node:fs';
    export default { fileservers: { mine: () => ({
      roots: () => ({ base: ['${root}'] }), update: () => fs.writeFileSync('${root}/new', 'fetched') }) } };`;
  fs.writeFileSync(`${root}/plugin.js`, plugin);
  expect((await configuredFiles(context.opts, context.log).readSource('new', 'base'))?.text).toBe('fetched');
});

import fs from 'node:fs';
import type { Context } from '@salt-ts/catalog/internal';
import { dict } from '@salt-ts/core/internal';
import { expect, onTestFinished, test } from 'vitest';
import { folder } from '../../../test/support/folder.js';
import { soon } from '../../../test/support/soon.js';
import inotify from '../src/beacons/kinds/inotify.js';

type At = (name: string) => string;

const remake = (at: At) => {
  fs.rmSync(at('app'), { recursive: true });
  fs.mkdirSync(at('app'));
};
const replace = (at: At) => {
  fs.renameSync(at('app'), at('old'));
  fs.mkdirSync(at('app'));
};

test.each<[string, string, string, (at: At) => void]>([
  ['a file whose folder is made anew', 'app/conf', 'app/conf', remake],
  ['a file whose folder is moved away', 'app/conf', 'app/conf', replace],
  ['a folder that is replaced', 'app', 'app/conf', replace],
  ['a link to a file', 'file-link', 'file-link', () => {}],
  ['a link to a folder', 'folder-link', 'folder-link/conf', () => {}],
])('the inotify beacon keeps watching %s', async (_what, watched, reported, upset) => {
  const at = folder();
  fs.mkdirSync(at('app'));
  fs.writeFileSync(at('app/conf'), '');
  fs.symlinkSync('app/conf', at('file-link'));
  fs.symlinkSync('app', at('folder-link'));
  const watcher = inotify.beacon(dict({ files: { [at(watched)]: { mask: ['modify'] } } }));
  onTestFinished(() => watcher.close?.());
  const poll = () => watcher.poll({} as Context);
  expect(await poll()).toEqual([]);
  upset(at);
  // The first report may come from the look that follows the upset.
  for (const _ of [1, 2]) {
    await soon(async () => {
      fs.appendFileSync(at('app/conf'), 'x');
      expect(await poll()).toContainEqual(expect.objectContaining({ path: at(reported), change: 'IN_MODIFY' }));
    });
  }
});

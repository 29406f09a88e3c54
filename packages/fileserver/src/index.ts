import { dict } from '@salt-ts/core/internal';
import { type PlainRoots, rootsSetting } from './plain-roots.js';
import { rootsFileClient } from './roots-client.js';
import { readRoots } from './roots.js';
import { slsNames } from './sls-tree.js';
import { parseSaltUrl } from './url.js';

export type { PlainRoots };

export interface FileRoots {
  /** The file that a `salt://` URL means, or undefined when there is none. */
  resolve(url: string, saltenv?: string): Promise<string | undefined>;
  /** The names that `state.apply` takes. */
  listStates(saltenv?: string): Promise<string[]>;
}

export function openRoots(roots: PlainRoots): FileRoots {
  const opts = dict({ file_roots: rootsSetting(roots) });
  const files = rootsFileClient(readRoots(opts, 'file_roots'), opts);
  return {
    async resolve(url, saltenv = 'base') {
      const place = parseSaltUrl(url, saltenv);
      return place && files.localPath(place.path, place.saltenv);
    },
    listStates: async (saltenv = 'base') => slsNames(await files.listFiles(saltenv)),
  };
}

import fs from 'node:fs';
import path from 'node:path';
import { type Context, hostlessFunctions, newJob, Registry } from '@salt-ts/catalog/internal';
import { type Data, type Diagnostic, dict, loggerFrom, placeOf, type Span } from '@salt-ts/core/internal';
import { folder } from '../../../test/support/folder.js';
import { readRoots, rootsFileClient } from '../src/internal.js';

/** Texts by path. `dev:a.sls` is in the environment `dev`, `a/` is a folder, and `{ link }` is a symbolic link. */
export type Files = Record<string, string | Uint8Array | { link: string }>;
export type Options = Record<string, Data>;

/** A temporary tree that serves as both file and pillar roots, and the context of the minion `web1` on it. */
export function site(files: Files, options: Options | ((root: string) => Options) = {}) {
  const root = folder()();
  const roots: Record<string, string[]> = { base: [`${root}/base`] };
  for (const [name, content] of Object.entries(files)) {
    const [saltenv = '', relative = ''] = name.includes(':') ? name.split(':') : ['base', name];
    roots[saltenv] = [`${root}/${saltenv}`];
    const file = path.join(root, saltenv, relative);
    fs.mkdirSync(name.endsWith('/') ? file : path.dirname(file), { recursive: true });
    if (typeof content === 'object' && 'link' in content) fs.symlinkSync(content.link, file);
    else if (!name.endsWith('/')) fs.writeFileSync(file, content);
  }
  const given = typeof options === 'function' ? options(root) : options;
  const opts = dict({ id: 'web1', file_roots: roots, pillar_roots: roots, ...given });
  const logged: string[] = [];
  const grains = dict({ id: 'web1', os: 'Debian', roles: ['web'] });
  const context: Context = {
    opts,
    log: loggerFrom((level, message) => logged.push(`${level}: ${message}`)),
    files: rootsFileClient(readRoots(opts, 'file_roots'), opts),
    functions: new Registry([hostlessFunctions]),
    states: new Registry([]),
    caller: 'module',
    job: newJob('1'),
    grains: async () => grains,
    pillar: async () => dict({ tier: 'gold' }),
  };
  /** Such as `a.sls:3:5`. */
  const at = (span: Span | undefined) => span && placeOf(span).replace(`${root}/base/`, '').replace(`${root}/`, '');
  const brief = ({ severity, code, span }: Diagnostic) => `${severity} ${code} ${at(span) ?? '-'}`;
  return { root, context, grains, logged, at, brief };
}

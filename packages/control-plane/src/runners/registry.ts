import { Registry } from '@salt-ts/catalog/internal';
import { type Dict, matchGlob } from '@salt-ts/core/internal';
import type { RunnerDefinition } from './runner.js';

export const runners: Registry<RunnerDefinition> = new Registry([
  {
    cache: () => import('./cache.js'),
    config: () => import('./config.js'),
    event: () => import('./event.js'),
    fileserver: () => import('./fileserver.js'),
    git_pillar: () => import('./git-pillar.js'),
    http: () => import('./http.js'),
    jobs: () => import('./jobs.js'),
    manage: () => import('./manage.js'),
    mine: () => import('./mine.js'),
    nacl: async () => (await import('./nacl.js')).naclRunners(),
    network: () => import('./network.js'),
    pillar: () => import('./pillar.js'),
    reactor: () => import('./reactor.js'),
    salt: () => import('./salt.js'),
    saltutil: () => import('./saltutil.js'),
    state: () => import('./state.js'),
    test: () => import('./test.js'),
  },
  { state: () => import('./orchestrate.js') },
]);

/** The documentation of the runners that a name, a module or a glob picks out. */
export async function runnerDocs(pattern = '*'): Promise<Dict> {
  const docs: Dict = new Map();
  for (const name of await runners.names()) {
    const spec =
      matchGlob(pattern, name) || name.startsWith(`${pattern}.`) ? (await runners.find(name))?.spec : undefined;
    const params = Object.entries(spec?.params ?? {}).filter(([, { role }]) => role !== 'unsupported');
    if (spec) docs.set(name, [spec.doc, ...params.map(([param, { doc }]) => `  ${param}: ${doc}`)].join('\n'));
  }
  return docs;
}

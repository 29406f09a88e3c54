import { defineSpecs, type FileClient, p } from '@salt-ts/catalog/internal';
import { fileBackend, MINIONFS, updateAll } from '@salt-ts/fileserver/internal';
import { implementRunners, type RunnerContext } from './runner.js';

const backend = p.strings('Use only these back ends, or leave out those written with a leading "-".').optional();
const listing = { saltenv: p.string('The environment.').default('base'), backend };

const specs = defineSpecs('fileserver', {
  envs: { doc: 'The environments.', params: { backend, sources: p.bool('Give them by back end.').default(false) } },
  file_list: { doc: "An environment's files.", params: listing },
  dir_list: { doc: "An environment's folders.", params: listing },
  empty_dir_list: { doc: "An environment's empty folders.", params: listing },
  symlink_list: { doc: "An environment's links, with their targets.", params: listing },
  update: { doc: 'Fetch what the back ends serve, such as the remotes of gitfs.', params: { backend } },
  clear_file_list_cache: {
    doc: 'The caches that were cleared: none, since lists are always read afresh.',
    params: { saltenv: p.strings('The environments.').optional(), backend },
  },
});

function backendsOf({ master }: RunnerContext, given: string[] = []): string[] {
  const names = given.flatMap((name) => name.split(','));
  const wanted = names.filter((name) => !name.startsWith('-'));
  return (wanted.length > 0 ? wanted : master.config.texts('fileserver_backend')).filter(
    (name) => !names.includes(`-${name}`),
  );
}

const filesOf = (context: RunnerContext, given?: string[]): FileClient =>
  context.master.files.client(backendsOf(context, given));

export default implementRunners(specs, {
  async envs(context, { backend, sources }) {
    if (!sources) return filesOf(context, backend).environments();
    const each = backendsOf(context, backend).map(
      async (name) => [name, await filesOf(context, [name]).environments()] as const,
    );
    return new Map(await Promise.all(each));
  },
  file_list: (context, { saltenv, backend }) => filesOf(context, backend).listFiles(saltenv),
  dir_list: (context, { saltenv, backend }) => filesOf(context, backend).listDirs(saltenv),
  empty_dir_list: (context, { saltenv, backend }) => filesOf(context, backend).listEmptyDirs(saltenv),
  symlink_list: (context, { saltenv, backend }) => filesOf(context, backend).listSymlinks(saltenv),
  async update(context, { backend }) {
    const { config, log } = context.master;
    const names = backendsOf(context, backend).filter((name) => !MINIONFS.has(name));
    await updateAll(names.flatMap((name) => fileBackend(name, config.opts, log).updates()));
    return true;
  },
  clear_file_list_cache: () => ({}),
});

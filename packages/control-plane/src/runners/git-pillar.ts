import { defineSpecs, p } from '@salt-ts/catalog/internal';
import { messageOf, SaltError } from '@salt-ts/core/internal';
import { pillarMirrors } from '@salt-ts/pillar/internal';
import { implementRunners } from './runner.js';

const specs = defineSpecs('git_pillar', {
  update: {
    doc: 'Fetch the remotes of git_pillar. Each gives True if it changed, None if it did not, and False if it failed.',
    params: {
      branch: p.string('Only the remotes for this branch.').optional(),
      repo: p.string('Only the remotes with this URL or name.').optional(),
    },
  },
});

export default implementRunners(specs, {
  async update(context, { branch, repo }) {
    const { config, log } = context.master;
    const mirrors = pillarMirrors(config.opts, log).filter(
      ({ remote }) =>
        (branch === undefined || branch === remote.branch) &&
        (repo === undefined || repo === remote.url || repo === remote.settings.text('name')),
    );
    if (mirrors.length === 0) throw new SaltError('no-remote', 'ext_pillar has no such git remote');
    const failed = (error: unknown): false => {
      log.error(messageOf(error));
      context.retcode = 1;
      return false;
    };
    const outcomes = mirrors.map(async (mirror) => {
      const outcome = await mirror.run().then((changed) => changed || null, failed);
      return [[mirror.remote.branch ?? [], mirror.remote.url].flat().join(' '), outcome] as const;
    });
    return new Map(await Promise.all(outcomes));
  },
});

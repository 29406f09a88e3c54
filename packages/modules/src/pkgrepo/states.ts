import { type Context, implementStates, pending, phases, pkgrepoStateSpecs, settled } from '@salt-ts/catalog/internal';
import { messageOf } from '@salt-ts/core/internal';
import { redactUrl } from '../host/http-client.js';
import { grainText } from '../host/providers.js';
import { openPackages } from '../pkg/select.js';
import { describeEdit, openRepositories, type RepoEdit } from './repositories.js';

/** A PPA means nothing on other systems, where the name is the repository. */
async function repositoryName(
  context: Context,
  { name, ppa }: { name: string; ppa: string | undefined },
): Promise<string> {
  const hasArchives = ppa !== undefined && ['Ubuntu', 'Mint'].includes(await grainText(context, 'os'));
  return hasArchives ? `ppa:${ppa.replace(/^ppa:/, '')}` : name;
}

interface Edit {
  readonly repo: string;
  readonly edit: RepoEdit;
}

export default implementStates(pkgrepoStateSpecs, {
  managed: phases({
    async inspect(context, args): Promise<Edit> {
      const repo = await repositoryName(context, args);
      return { repo: redactUrl(repo), edit: (await openRepositories(context)).prepare(repo, args) };
    },
    plan(_args, facts) {
      const { repo, edit } = facts;
      if (!edit.needed)
        return {
          outcome: { result: true, comment: `Repository ${repo} is already configured`, warnings: edit.warnings },
        };
      return pending(facts, `Repository ${repo} would be configured`, describeEdit(repo, edit));
    },
    async apply(context, args, { repo, edit }: Edit) {
      (await openPackages(context)).forgetRefresh();
      const changes = describeEdit(repo, edit);
      try {
        await edit.save(context, context.saltenv);
        return { result: true, comment: `Repository ${repo} was configured`, changes, warnings: edit.warnings };
      } catch (error) {
        // The refresh that follows the change is what fails most often.
        const written = !(await openRepositories(context)).prepare(await repositoryName(context, args), args).needed;
        return { result: false, comment: `Repository ${repo}: ${messageOf(error)}`, changes: written ? changes : {} };
      }
    },
  }),
  absent: phases({
    async inspect(context, args) {
      const repo = await repositoryName(context, args);
      // Formulas give apt a bare name here, which matches no line.
      const couldMatch = (await openPackages(context)).provider !== 'aptpkg' || /^\s*(deb(-src)?\s|ppa:)/.test(repo);
      return { repo, present: couldMatch && (await openRepositories(context)).get(repo).size > 0 };
    },
    plan: (_args, { repo, present }) =>
      present
        ? pending(repo, `Repository ${redactUrl(repo)} would be removed`)
        : settled(`Repository ${redactUrl(repo)} is already absent`),
    async apply(context, { keyid }, repo: string) {
      const packages = await openPackages(context);
      await (await openRepositories(context)).delete(repo);
      packages.forgetRefresh();
      if (keyid && packages.provider === 'aptpkg') await (await import('./apt-keys.js')).deleteKeys(keyid);
      return { result: true, comment: `Repository ${redactUrl(repo)} was removed`, changes: { repo: redactUrl(repo) } };
    },
  }),
});

import {
  type Args,
  cronStateSpecs as specs,
  implementStates,
  pending,
  type Phases,
  phases,
  settled,
} from '@salt-ts/catalog/internal';
import { textDiff } from '../file/text.js';
import { sourceText } from '../host/fetch-source.js';
import { type Crontab, formatCrontab, parseCrontab } from './crontab.js';
import { changesTab, type Edit, isJob, removeJobs, removeVariable, setJob, setVariable, TIME_FIELDS } from './edits.js';
import { readCrontab, writeCrontab } from './store.js';

type ArgsOf<K extends keyof typeof specs> = Args<(typeof specs)[K]['params']>;

function editing<A extends { name: string; user: string }>(change: (tab: Crontab, args: A) => Edit): Phases<A> {
  return phases<A, Crontab, { text: string; verb: string }>({
    inspect: async (_context, { user }) => parseCrontab(await readCrontab(user)),
    plan(args, tab) {
      const edit = change(tab, args);
      if (!changesTab(edit)) return settled(`${args.name} is already ${edit.status} in the crontab of ${args.user}`);
      const verb = edit.status === 'new' ? 'added' : edit.status;
      return pending(
        { text: formatCrontab(edit.tab), verb },
        `${args.name} would be ${verb} in the crontab of ${args.user}`,
      );
    },
    async apply(_context, { name, user }, { text, verb }) {
      await writeCrontab(user, text);
      return {
        result: true,
        comment: `${name} was ${verb} in the crontab of ${user}`,
        changes: new Map([[user, name]]),
      };
    },
  });
}

export default implementStates(specs, {
  present: editing((tab, args: ArgsOf<'present'>) => {
    const when = args.special ? [args.special] : TIME_FIELDS.map((field) => args[field]);
    return setJob(tab, { ...args, when, cmd: args.name, identifier: args.identifier ?? args.name });
  }),
  absent: editing((tab, { name, identifier = name, special }: ArgsOf<'absent'>) =>
    removeJobs(tab, (job) => isJob(job, { cmd: name, identifier }) && (special ?? job.when[0]) === job.when[0]),
  ),
  env_present: editing((tab, { name, value }: ArgsOf<'env_present'>) => setVariable(tab, name, value)),
  env_absent: editing((tab, { name }: ArgsOf<'env_absent'>) => removeVariable(tab, name)),
  file: phases({
    async inspect(context, { name, user, ...templating }) {
      const text = await sourceText(context, name, context.saltenv, templating);
      // crontab refuses a last line that has no end.
      return { old: await readCrontab(user), wanted: text.replace(/[^\n]$/, '$&\n') };
    },
    plan({ user, replace }, { old, wanted }) {
      if (old === wanted || (old !== '' && !replace)) return settled(`The crontab of ${user} is already as asked`);
      const diff = textDiff(old, wanted);
      return pending({ wanted, diff }, `The crontab of ${user} would be replaced`, { diff });
    },
    async apply(_context, { user }, { wanted, diff }: { wanted: string; diff: string }) {
      await writeCrontab(user, wanted);
      return { result: true, comment: `The crontab of ${user} was replaced`, changes: { diff } };
    },
  }),
});

import { readFileSync } from 'node:fs';
import { type Args, cronFunctionSpecs, implementFunctions } from '@salt-ts/catalog/internal';
import type { Data } from '@salt-ts/core/internal';
import { type Crontab, formatCrontab, isSpecial, type Job, parseCrontab } from './crontab.js';
import { changesTab, type Edit, isJob, removeJobs, removeVariable, setJob, setVariable, TIME_FIELDS } from './edits.js';
import { readCrontab, writeCrontab } from './store.js';

async function edit(user: string, change: (tab: Crontab) => Edit): Promise<string> {
  const edited = change(parseCrontab(await readCrontab(user)));
  if (changesTab(edited)) await writeCrontab(user, formatCrontab(edited.tab));
  return edited.status;
}

function describe(job: Job): Data {
  const when = isSpecial(job)
    ? { spec: job.when[0] }
    : Object.fromEntries(TIME_FIELDS.map((field, at) => [field, job.when[at]]));
  return {
    ...when,
    identifier: job.identifier ?? null,
    cmd: job.cmd,
    comment: job.comment ?? null,
    commented: job.commented,
  };
}

async function list(_context: unknown, { user }: { user: string }): Promise<Data> {
  const { pre, env, jobs } = parseCrontab(await readCrontab(user));
  return {
    pre,
    crons: jobs.filter((job) => !isSpecial(job)).map(describe),
    special: jobs.filter(isSpecial).map(describe),
    env: Array.from(env, ([name, value]) => ({ name, value })),
  };
}

function remove(_context: unknown, args: Args<typeof cronFunctionSpecs.rm_job.params>): Promise<string> {
  const hasTimes = ({ when }: Job): boolean => TIME_FIELDS.every((field, at) => (args[field] ?? when[at]) === when[at]);
  return edit(args.user, (tab) => removeJobs(tab, (job) => !isSpecial(job) && isJob(job, args) && hasTimes(job)));
}

export default implementFunctions(cronFunctionSpecs, {
  raw_cron: (_context, { user }) => readCrontab(user),
  list_tab: list,
  ls: list,
  async get_entry(_context, { user, identifier, cmd }) {
    const job = parseCrontab(await readCrontab(user)).jobs.find((one) =>
      identifier ? one.identifier === identifier : one.cmd === cmd,
    );
    return job ? describe(job) : false;
  },
  set_job: (_context, args) =>
    edit(args.user, (tab) => setJob(tab, { ...args, when: TIME_FIELDS.map((field) => args[field]) })),
  set_special: (_context, args) => edit(args.user, (tab) => setJob(tab, { ...args, when: [args.special] })),
  rm_job: remove,
  rm: remove,
  rm_special: (_context, args) =>
    edit(args.user, (tab) =>
      removeJobs(tab, (job) => isSpecial(job) && isJob(job, args) && (args.special ?? job.when[0]) === job.when[0]),
    ),
  set_env: (_context, { user, name, value }) => edit(user, (tab) => setVariable(tab, name, value)),
  rm_env: (_context, { user, name }) => edit(user, (tab) => removeVariable(tab, name)),
  write_cron_file: (_context, { user, path }) => writeCrontab(user, readFileSync(path, 'utf8')).then(() => true),
});

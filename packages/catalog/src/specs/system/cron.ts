import { p } from '../../params.js';
import { defineSpecs } from '../../spec.js';

export const user = p.string('The user whose crontab it is.');
export const identifier = p.string('What tells the job apart, so that its command can change.').unsettable([false]);
export const comment = p.string('A comment to write above the job.').unsettable([false]);
export const commented = p.bool('Keep the job in the crontab, but disabled.').default(false);
export const special = p.string('A time such as `@daily` or `@reboot`, in place of the five fields.');
export const variable = p.string('The name of the variable.');
export const value = p.string('Its value.').optional();

const field = (what: string) => p.string(`The ${what}, as cron writes it, or \`random\`.`).default('*');
export const times = {
  minute: field('minute'),
  hour: field('hour'),
  daymonth: field('day of the month'),
  month: field('month'),
  dayweek: field('day of the week'),
};

const cmd = p.string('The command.');
const only = p.string('Remove the job only if this field matches.').optional();
const listing = { doc: 'Give a crontab as its jobs, special jobs, variables and unmanaged lines.', params: { user } };
const removal = {
  doc: 'Remove a job. Gives removed or absent.',
  params: { user, cmd, minute: only, hour: only, daymonth: only, month: only, dayweek: only, identifier },
};

export default defineSpecs('cron', {
  raw_cron: { doc: 'Give the text of a crontab.', params: { user } },
  list_tab: listing,
  ls: listing,
  get_entry: { doc: 'Give one job, or False.', params: { user, identifier, cmd: cmd.optional() } },
  set_job: {
    doc: 'Add or change a job. Gives new, updated or present.',
    params: { user, ...times, cmd, commented, comment, identifier },
  },
  set_special: {
    doc: 'Add or change a job with a special time.',
    params: { user, special, cmd, commented, comment, identifier },
  },
  rm_job: removal,
  rm: removal,
  rm_special: {
    doc: 'Remove a job with a special time.',
    params: { user, cmd, special: special.optional(), identifier },
  },
  set_env: { doc: 'Set a variable in a crontab.', params: { user, name: variable, value } },
  rm_env: { doc: 'Remove a variable from a crontab.', params: { user, name: variable } },
  write_cron_file: { doc: 'Replace a crontab with a file.', params: { user, path: p.string('The file.') } },
});

import { p } from '../../params.js';
import { defineSpecs } from '../../spec.js';
import { comment, commented, identifier, special, times, user as owner, value, variable } from './cron.js';

const name = p.string('The command.');
const user = owner.default('root');

export default defineSpecs('cron', {
  present: {
    doc: "Keep a job in a user's crontab. Its identifier is by default its command.",
    params: { name, user, ...times, comment, commented, identifier, special: special.optional() },
  },
  absent: {
    doc: "Keep a job out of a user's crontab.",
    params: { name, user, identifier, special: special.optional() },
  },
  file: {
    doc: "Keep a user's whole crontab the same as a file.",
    params: {
      name: p.string('The file: a path, salt:// or http(s) URL.'),
      source_hash: p.unsupported('Fetch the file with file.managed, and give its path.', ''),
      source_hash_name: p.unsupported('Fetch the file with file.managed, and give its path.'),
      user,
      template: p.string('The engine to render it with.').optional(),
      context: p.dict('Variables for the template.').optional(),
      replace: p.bool('Replace a crontab that exists.').default(true),
      defaults: p.dict('Variables that `context` overrides.').optional(),
      backup: p.unsupported('The changes hold a diff against the old crontab.', ''),
    },
  },
  env_present: { doc: "Keep a variable set in a user's crontab.", params: { name: variable, value, user } },
  env_absent: { doc: "Keep a variable out of a user's crontab.", params: { name: variable, user } },
});

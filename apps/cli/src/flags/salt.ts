import { type Command, COMMON_FLAGS, OUTPUT_FLAGS } from '@salt-ts/config/internal';
import { ARGUMENT_FLAGS, LOGIN_FLAGS, TARGET_FLAGS, TIMEOUT_FLAGS } from './shared.js';

export const SALT = {
  name: 'salt',
  usage: "[options] '<target>' <function> [arguments]",
  summary: 'Run a function on the minions that match a target.',
  flags: {
    ...TARGET_FLAGS,
    preview: { names: ['--preview-target'], type: 'switch', doc: 'List the minions that match, and run nothing.' },
    subset: {
      names: ['--subset'],
      type: 'number',
      doc: 'Run on this many of the connected matches, picked at random.',
    },
    ...TIMEOUT_FLAGS,
    waitForOffline: {
      names: ['--wait-for-offline'],
      type: 'number',
      doc: 'Seconds within which a minion that is not connected may still come and run the job.',
    },
    static: { names: ['-s', '--static'], type: 'switch', doc: 'Print all the returns together, at the end.' },
    async: { names: ['--async'], type: 'switch', doc: 'Print the job id, and do not wait.' },
    batch: {
      names: ['-b', '--batch', '--batch-size'],
      type: 'text',
      doc: 'Run on this many minions at a time, such as 10 or 25%.',
    },
    batchWait: { names: ['--batch-wait'], type: 'number', doc: "Seconds before a finished minion's place is filled." },
    batchSafeLimit: {
      names: ['--batch-safe-limit'],
      type: 'number',
      sets: 'batch_safe_limit',
      doc: 'Run in batches when at least this many minions match.',
    },
    batchSafeSize: {
      names: ['--batch-safe-size'],
      type: 'number',
      sets: 'batch_safe_size',
      doc: 'The size of those batches.',
    },
    failhard: {
      names: ['--failhard'],
      type: 'switch',
      sets: 'failhard',
      doc: 'In a batch, start no minion after one has failed.',
    },
    verbose: { names: ['-v', '--verbose'], type: 'switch', doc: 'Show the job id, and name minions in the summary.' },
    showJid: { names: ['--show-jid'], type: 'switch', sets: 'show_jid', doc: 'Show the job id.' },
    hideTimeout: { names: ['--hide-timeout'], type: 'switch', doc: 'Leave out the minions that did not return.' },
    summary: { names: ['--summary'], type: 'switch', sets: 'cli_summary', doc: 'End with a count of the outcomes.' },
    metadata: { names: ['--metadata'], type: 'text', doc: 'YAML to keep with the job, to find it by later.' },
    separator: {
      names: ['--args-separator'],
      type: 'text',
      doc: 'What divides the arguments of several functions. Default: a comma.',
    },
    ...ARGUMENT_FLAGS,
    configDump: { names: ['--config-dump'], type: 'switch', doc: "Show the master's settings." },
    ...COMMON_FLAGS,
    ...OUTPUT_FLAGS,
    ...LOGIN_FLAGS,
    returner: { names: ['--return'], type: 'text', doc: 'Returners that also get each result, with commas between.' },
    returnConfig: { names: ['--return_config'], type: 'text', doc: "The prefix of the returners' other settings." },
    returnKwargs: { names: ['--return_kwargs'], type: 'text', doc: "A YAML mapping over the returners' settings." },
    executors: { names: ['--module-executors', '--executor-opts'], type: 'unsupported', doc: 'there are no executors' },
    progress: { names: ['-p', '--progress'], type: 'switch', doc: 'Show progress, as is always done on a terminal.' },
  },
} as const satisfies Command;

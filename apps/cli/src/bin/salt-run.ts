import {
  followOrchestration,
  type LocalBody,
  type LocalReply,
  type LoginFlags,
  openAsAsked,
  printDocumentation,
  typedArguments,
} from '@salt-ts/client/internal';
import {
  commandWords,
  COMMON_FLAGS,
  type Config,
  OUTPUT_FLAGS,
  parseFlags,
  runCommand,
} from '@salt-ts/config/internal';
import { errorCode, SaltError, str } from '@salt-ts/core/internal';
import { printOutput } from '@salt-ts/output/internal';
import { ARGUMENT_FLAGS, LOGIN_FLAGS, masterConfig, TIMEOUT_FLAGS } from '../flags/shared.js';

const SALT_RUN = {
  name: 'salt-run',
  usage: '[options] <runner> [arguments]',
  summary: 'Run a function on the master. With no runner, list them all.',
  flags: {
    ...TIMEOUT_FLAGS,
    ...ARGUMENT_FLAGS,
    async: { names: ['--async'], type: 'switch', doc: 'Print the job id, and do not wait.' },
    quiet: { names: ['--quiet'], type: 'switch', doc: 'Do not print the result.' },
    skipGrains: { names: ['--skip-grains'], type: 'switch', doc: 'Read no grains at start, which is always so.' },
    ...COMMON_FLAGS,
    ...OUTPUT_FLAGS,
    ...LOGIN_FLAGS,
    jid: { names: ['--jid'], type: 'unsupported', doc: 'the master chooses every jid' },
    profiling: {
      names: ['--enable-profiling', '--profiling-path'],
      type: 'unsupported',
      doc: 'runners run inside salt-master',
    },
  },
} as const;

const ORCHESTRATES = /^state\.(orch|sls$)/;

async function callRunner(
  config: Config,
  login: LoginFlags,
  call: LocalBody<'runner.call'>,
): Promise<LocalReply<'runner.call'>> {
  const { onProgress, close } = ORCHESTRATES.test(call.fun) ? followOrchestration() : {};
  try {
    const client = await openAsAsked(config, login);
    return await client.callRunner(call, (line) => process.stdout.write(`${line}\n`), onProgress);
  } catch (error) {
    if (errorCode(error) !== 'master-down' || login.eauth !== undefined) throw error;
    return (await (await import('../local-runners.js')).callRunnerWithoutDaemon(config, call)) ?? Promise.reject(error);
  } finally {
    close?.();
  }
}

runCommand(async () => {
  const { flags, positionals, overrides } = await parseFlags(SALT_RUN, commandWords());
  const config = await masterConfig(flags.configDir, overrides);
  const [fun, ...words] = positionals;
  if (flags.doc || fun === undefined) {
    const docs = await (await import('../local-runners.js')).runnerDocs(fun);
    if (docs.size === 0)
      throw new SaltError('unknown-function', `there is no runner "${fun}"`, { help: 'salt-run -d lists them all' });
    return overrides.has('output') ? printOutput(docs, undefined, config.opts) : printDocumentation(config, docs);
  }
  const call = { fun, arg: typedArguments(words, flags.noParse), timeout: flags.timeout, detach: flags.async };
  const reply = await callRunner(config, flags, call);
  if (!reply.success) throw new SaltError('runner-failed', str(reply.return));
  if (flags.async) process.stdout.write(`Executed command with job ID: ${reply.jid}\n`);
  else if (!flags.quiet) await printOutput(reply.return, reply.out, config.opts);
  return reply.retcode;
});

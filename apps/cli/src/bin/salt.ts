import {
  jobFromWords,
  type MasterClient,
  MAX_WAIT_SECONDS,
  openAsAsked,
  previewTarget,
  runJob,
  startJob,
} from '@salt-ts/client/internal';
import {
  commandWords,
  type Config,
  type ParsedFlags,
  parseFlags,
  runCommand,
  usageError,
} from '@salt-ts/config/internal';
import { printOutput } from '@salt-ts/output/internal';
import { loadYaml } from '@salt-ts/renderer/internal';
import { SALT } from '../flags/salt.js';
import { masterConfig, targetFrom } from '../flags/shared.js';

type Flags = ParsedFlags<typeof SALT.flags>['flags'];

/** With `-d` the function is `sys.doc`, and a lone word is the name to look up rather than a target. */
function withDocumentation(words: string[]): string[] {
  const [tgt = '*', ...names] = words.length > 1 ? words : ['*', ...words];
  return [tgt, 'sys.doc', ...names.filter((name) => name !== 'sys.doc')];
}

async function send(config: Config, flags: Flags, [tgt, fun, ...words]: string[]): Promise<number> {
  const refuse = (message: string): Error => usageError(SALT.name, message);
  const connect = (): Promise<MasterClient> => openAsAsked(config, flags);
  if (tgt === undefined) throw refuse("give a target and a function, such as: salt '*' test.ping");
  const target = targetFrom(SALT.name, tgt, flags);
  if (flags.preview) return previewTarget(await connect(), config, target);
  if (!fun) throw refuse(`name a function to run on "${tgt}", such as test.ping`);
  const { subset, batch, batchWait, verbose, waitForOffline } = flags;
  if (subset !== undefined && !(Number.isInteger(subset) && subset > 0))
    throw refuse('--subset needs a whole number above 0');
  if (waitForOffline !== undefined && !(waitForOffline >= 0 && waitForOffline <= MAX_WAIT_SECONDS))
    throw refuse(`--wait-for-offline needs seconds from 0 to ${MAX_WAIT_SECONDS}`);
  if (flags.async && batch !== undefined) throw refuse('--async and --batch cannot be used together');
  const ret_kwargs = loadYaml({ file: '--return_kwargs', text: flags.returnKwargs ?? '' }) ?? undefined;
  if (ret_kwargs !== undefined && !(ret_kwargs instanceof Map))
    throw refuse(`--return_kwargs needs a mapping, such as '{db: other}'`);

  const job = {
    ...target,
    ...jobFromWords(fun, words, { noParse: flags.noParse, separator: flags.separator || ',' }),
    metadata: flags.metadata === undefined ? undefined : loadYaml({ file: '--metadata', text: flags.metadata }),
    ret: flags.returner,
    ret_config: flags.returnConfig,
    ret_kwargs,
    timeout: config.number('timeout'),
    subset,
    wait_for_offline: waitForOffline,
  };
  if (flags.async) return startJob(await connect(), config, job);
  const showsAbsent = config.flag('show_timeout') && !flags.hideTimeout;
  const style = { isStatic: flags.static, showsAbsent, verbose, isDocumentation: fun === 'sys.doc' };
  return runJob(await connect(), config, {
    job,
    style,
    batch,
    login: flags,
    wait: batchWait,
    failhard: config.flag('failhard'),
  });
}

runCommand(async () => {
  const { flags, positionals, overrides } = await parseFlags(SALT, commandWords());
  const config = await masterConfig(flags.configDir, overrides);
  if (flags.configDump) return printOutput(config.opts, 'yaml', config.opts);
  if (flags.hosts) return (await import('../list-roster.js')).listRoster(config);
  return send(config, flags, flags.doc ? withDocumentation(positionals) : positionals);
});

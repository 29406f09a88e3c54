import { createRequire } from 'node:module';
import { newJid } from '@salt-ts/catalog/internal';
import { askPassword, operatorName, proseWriter, typedArguments } from '@salt-ts/client/internal';
import { openLog, parseFlags, runCommand, usageError } from '@salt-ts/config/internal';
import { afterKeyDeploy, type AgentCode, agentJob, rawCommand, runAndReport, selectHosts } from '@salt-ts/ssh/internal';
import { SALT_SSH } from '../flags/salt-ssh.js';
import { masterConfig, targetFrom } from '../flags/shared.js';

runCommand(async () => {
  const { flags, positionals, overrides } = await parseFlags(SALT_SSH);
  const config = await masterConfig(flags.configDir, overrides);
  if (flags.hosts) return (await import('../list-roster.js')).listRoster(config);
  const [tgt, fun, ...words] = positionals;
  const { jid = newJid() } = flags;
  if (tgt === undefined || !fun)
    throw usageError(SALT_SSH.name, "give a target and a function, such as: salt-ssh '*' test.ping");
  if (!/^\d{20}$/.test(jid)) throw usageError(SALT_SSH.name, '--jid needs 20 digits');
  if (flags.askpass) config.opts.set('ssh_passwd', await askPassword());

  const log = openLog(config);
  const target = targetFrom(SALT_SSH.name, tgt, flags);
  const hosts = await selectHosts(config, log, target);
  if (hosts.length === 0)
    throw usageError(SALT_SSH.name, `no host in the roster matches "${tgt}"`, 'salt-ssh -H lists them');
  if (flags.verbose) proseWriter(config.opts)(`Executing job with jid ${jid}`);
  const order = {
    jid,
    fun,
    arg: typedArguments(words, flags.noParse),
    tgt: target.tgt,
    tgt_type: target.tgt_type,
    user: operatorName(),
    ret: '',
  };
  // The bundler makes this chunk.
  const code = createRequire(import.meta.url)('./agent-code.js') as AgentCode;
  const work = flags.raw ? rawCommand(config, [fun, ...words].join(' ')) : agentJob(config, log, code, order);
  return runAndReport(config, hosts, flags.keyDeploy ? afterKeyDeploy(config, work) : work, flags.static);
});

import { resolve } from 'node:path';
import { type Call, callOnce } from '@salt-ts/agent/internal';
import {
  commandWords,
  loadConfig,
  openLog,
  type ParsedFlags,
  parseFlags,
  runCommand,
  usageError,
} from '@salt-ts/config/internal';
import { dict, formatError, printable, SaltError } from '@salt-ts/core/internal';
import { checkOutputter, printOutput } from '@salt-ts/output/internal';
import { loadYaml, parseArguments } from '@salt-ts/renderer/internal';
import { SALT_CALL } from '../salt-call-flags.js';

/** Salt's exit code for a function that does not exist. */
const UNAVAILABLE = 255;

function callFrom({ flags, positionals }: ParsedFlags<typeof SALT_CALL.flags>): Call {
  if (flags.grains) return { fun: 'grains.items', args: [], kwargs: new Map() };
  if (flags.doc) return { fun: 'sys.doc', args: positionals, kwargs: new Map() };
  const [fun, ...words] = positionals;
  if (fun === undefined) throw usageError(SALT_CALL.name, 'name a function to run, such as test.ping');
  return { fun, ...parseArguments(words, { noParse: flags.noParse.flatMap((names) => names.split(',')) }) };
}

runCommand(async () => {
  const parsed = await parseFlags(SALT_CALL, commandWords());
  const { flags, overrides } = parsed;
  const call = callFrom(parsed);
  for (const [key, folders] of [
    ['file_roots', flags.fileRoots],
    ['pillar_roots', flags.pillarRoots],
  ] as const) {
    if (folders.length > 0) overrides.set(key, dict({ base: folders.map((folder) => resolve(folder)) }));
    if (folders.length > 0 || flags.local) overrides.set('file_client', 'local').set('local', true);
  }
  const config = await loadConfig('minion', { configDir: flags.configDir, overrides });
  const unknownOutputter = flags.output === undefined ? undefined : checkOutputter(flags.output, config.opts);
  if (unknownOutputter) throw unknownOutputter;
  const metadata =
    flags.setMetadata === undefined ? undefined : loadYaml({ file: '--set-metadata', text: flags.setMetadata });
  const outcome = await callOnce(config, openLog(config), call, { skipGrains: flags.skipGrains, metadata }).catch(
    (error: unknown) => {
      if (!(error instanceof SaltError && error.code === 'unknown-function')) throw error;
      process.stderr.write(`${SALT_CALL.name}: ${printable(formatError(error))}\n`);
    },
  );
  if (!outcome) return UNAVAILABLE;
  const { value, retcode, out, record, copyToReturners } = outcome;
  await printOutput(
    dict({ local: flags.metadata ? record : value }),
    flags.metadata ? undefined : out,
    config.opts.set('_retcode', retcode),
  );
  await copyToReturners();
  return flags.passthrough ? retcode : Number(retcode !== 0);
});

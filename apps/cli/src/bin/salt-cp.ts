import { copyFiles, openAsAsked } from '@salt-ts/client/internal';
import { COMMON_FLAGS, OUTPUT_FLAGS, parseFlags, runCommand, usageError } from '@salt-ts/config/internal';
import { masterConfig, TARGET_FLAGS, targetFrom, TIMEOUT_FLAGS } from '../flags/shared.js';

runCommand(async () => {
  const { flags, positionals, overrides } = await parseFlags({
    name: 'salt-cp',
    usage: "[options] '<target>' SOURCE... DEST",
    summary: 'Copy files from this machine to the minions that match a target.',
    flags: {
      ...TARGET_FLAGS,
      // Here, as in Salt, -C means --chunked.
      compound: { ...TARGET_FLAGS.compound, names: ['--compound'] },
      chunked: {
        names: ['-C', '--chunked'],
        type: 'switch',
        doc: 'Send in pieces, which suits folders and large files.',
      },
      plain: { names: ['-n', '--no-compression'], type: 'switch', doc: 'Do not gzip the pieces.' },
      ...TIMEOUT_FLAGS,
      ...COMMON_FLAGS,
      ...OUTPUT_FLAGS,
    },
  });
  const config = await masterConfig(flags.configDir, overrides);
  if (flags.hosts) return (await import('../list-roster.js')).listRoster(config);
  const [tgt, ...sources] = positionals;
  const dest = sources.pop();
  if (tgt === undefined || dest === undefined || sources.length === 0) {
    throw usageError('salt-cp', 'give a target, a source and a destination');
  }
  const copy = {
    target: targetFrom('salt-cp', tgt, flags),
    sources,
    dest,
    chunked: flags.chunked,
    compressed: !flags.plain,
  };
  return copyFiles(await openAsAsked(config, {}), config, copy);
});

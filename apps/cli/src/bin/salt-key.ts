import { openAsAsked } from '@salt-ts/client/internal';
import { type ParsedFlags, parseFlags, runCommand, usageError } from '@salt-ts/config/internal';
import { type KeyState, KeyTool, RemoteKeyTool } from '@salt-ts/control-plane/internal';
import { SALT_KEY } from '../flags/salt-key.js';
import { masterConfig } from '../flags/shared.js';

type Flags = ParsedFlags<typeof SALT_KEY.flags>['flags'];

/** X25519 is about as strong as RSA of this size. */
const EQUIVALENT_RSA_BITS = 3072;
const STATE_PREFIXES = { acc: 'accepted', pre: 'pending', un: 'pending', rej: 'rejected', den: 'denied' } as const;

function statesNamed(name: string): KeyState[] | undefined {
  if (name.startsWith('all')) return undefined;
  const state = Object.entries(STATE_PREFIXES).find(([prefix]) => name.startsWith(prefix))?.[1];
  if (!state)
    throw usageError(SALT_KEY.name, `--list takes accepted, unaccepted, rejected, denied or all, not "${name}"`);
  return [state];
}

function chosenAction(flags: Flags): { action: string; globs: string } | undefined {
  const chosen = (['accept', 'reject', 'delete', 'print', 'finger'] as const).flatMap((action) => [
    ...(flags[action] === undefined ? [] : [{ action, globs: flags[action] }]),
    ...(flags[`${action}All`] ? [{ action, globs: '*' }] : []),
  ]);
  const others = [flags.listAll || flags.list !== undefined, flags.genKeys !== undefined].filter(Boolean);
  if (chosen.length + others.length > 1) throw usageError(SALT_KEY.name, 'give one action at a time');
  return chosen[0];
}

async function act(
  tool: KeyTool | RemoteKeyTool,
  flags: Flags,
  action: string | undefined,
  globs: string,
): Promise<number | void> {
  if (action === 'print' || action === 'finger') return tool[action](globs);
  if (action !== 'accept' && action !== 'reject' && action !== 'delete')
    return tool.list(statesNamed(flags.list ?? 'all'));
  const include: KeyState[] = [];
  if (flags.includeAccepted || flags.includeAll) include.push('accepted');
  if (flags.includeRejected || flags.includeAll) include.push('rejected');
  if (flags.includeDenied) include.push('denied');
  return tool.change({
    act: action,
    globs,
    include,
    confirmed: flags.yes,
    quiet: flags.quiet,
    keepData: flags.keepData === true,
  });
}

runCommand(async () => {
  const { flags, positionals, overrides } = await parseFlags(SALT_KEY);
  // Salt's guides say `salt-key -F master`, where the word has no effect.
  if (positionals.length > 0 && !(flags.fingerAll && positionals.join(' ') === 'master')) {
    throw usageError(
      SALT_KEY.name,
      `"${positionals[0]}" belongs to no flag`,
      "quote globs, and put commas between ids: -a 'web*,db1'",
    );
  }
  const { action, globs = '' } = chosenAction(flags) ?? {};
  const config = await masterConfig(flags.configDir, overrides);
  if (flags.genKeys !== undefined) {
    if ((flags.keySize ?? 0) > EQUIVALENT_RSA_BITS) {
      process.stderr.write(
        `warning: keys are X25519, which has one size, about as strong as RSA ${EQUIVALENT_RSA_BITS}\n`,
      );
    }
    return new KeyTool(config).generate(flags.genKeysDir ?? '.', flags.genKeys);
  }
  const logsIn = [flags.eauth, flags.username, flags.password].some((flag) => flag !== undefined) || flags.makeToken;
  if (logsIn) return act(new RemoteKeyTool(config, await openAsAsked(config, flags)), flags, action, globs);
  return KeyTool.using(config, (tool) => act(tool, flags, action, globs));
});

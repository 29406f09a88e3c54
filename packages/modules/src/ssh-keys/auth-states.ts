import {
  type Args,
  implementStates,
  type Outcome,
  pending,
  phases,
  type Plan,
  settled,
  sshAuthStateSpecs,
  type StateContext,
} from '@salt-ts/catalog/internal';
import { findUser } from '../accounts/users.js';
import { readLines } from '../host/line-file.js';
import {
  type AuthorizedKey,
  keyStatus,
  parseKeyLine,
  readKey,
  readKeySource,
  withKeys,
  withoutKeys,
} from './authorized-keys.js';
import { userKeyFile, writeKeyFile } from './key-file.js';

type AuthArgs = Args<typeof sshAuthStateSpecs.present.params>;

interface Facts {
  readonly lines: readonly string[];
  readonly keys: readonly AuthorizedKey[];
}

interface Edit {
  readonly lines: readonly string[];
  readonly changes: Map<string, string>;
}

/** A user who is missing may be added by an earlier state, so only a real run fails on that. */
async function inspect(context: StateContext, args: AuthArgs, texts = [args.name]): Promise<Facts> {
  return {
    lines: findUser(args.user) ? readLines(userKeyFile(args.user, args.config).path) : [],
    keys: args.source
      ? await readKeySource(context, args.source, context.saltenv, args)
      : texts.map((text) => readKey(text, args)),
  };
}

function additions({ lines, keys }: Facts): [string, string][] {
  return keys.flatMap((key) => {
    const status = keyStatus(lines, key);
    return status === 'exists' ? [] : [[key.key, status === 'add' ? 'New' : 'Updated']];
  });
}

/** The keys of a source are reported together, under the state's name. */
function planEdit(
  args: AuthArgs,
  lines: readonly string[],
  changes: [string, string][],
  together = Boolean(args.source),
): Plan<Edit> {
  const [first] = changes;
  if (!first) return settled(`The authorized keys of ${args.user} are already as asked`);
  return pending(
    { lines, changes: new Map(together ? [[args.name, first[1]]] : changes) },
    `The authorized keys of ${args.user} would change`,
  );
}

async function apply(_context: StateContext, { user, config }: AuthArgs, { lines, changes }: Edit): Promise<Outcome> {
  await writeKeyFile(userKeyFile(user, config), lines);
  return { result: true, comment: `The authorized keys of ${user} were changed`, changes };
}

export default implementStates(sshAuthStateSpecs, {
  present: phases({
    inspect: (context, args) => inspect(context, args),
    plan: (args, facts) => planEdit(args, withKeys(facts.lines, facts.keys), additions(facts)),
    apply,
  }),
  absent: phases({
    inspect: (context, args) => inspect(context, args),
    plan(args, { lines, keys }) {
      const present = keys.filter((key) => keyStatus(lines, key) !== 'add');
      return planEdit(
        args,
        withoutKeys(lines, keys),
        present.map(({ key }) => [key, 'Removed']),
      );
    },
    apply,
  }),
  manage: phases({
    async inspect(context, args: Args<typeof sshAuthStateSpecs.manage.params>) {
      const { lines, keys } = await inspect(context, args, []);
      return { lines, keys: [...keys, ...args.ssh_keys.map((text) => readKey(text, args))] };
    },
    plan(args, facts) {
      const others = facts.lines
        .flatMap((line) => parseKeyLine(line) ?? [])
        .filter(({ key }) => !facts.keys.some((one) => one.key === key));
      const removals = others.map(({ key }): [string, string] => [key, 'Key removed']);
      return planEdit(
        args,
        withKeys(withoutKeys(facts.lines, others), facts.keys),
        [...removals, ...additions(facts)],
        false,
      );
    },
    apply,
  }),
});

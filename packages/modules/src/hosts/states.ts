import {
  type Args,
  hostStateSpecs as specs,
  implementStates,
  type Phases,
  phases,
  type Plan,
  pending,
  settled,
} from '@salt-ts/catalog/internal';
import { type Data, type Dict, dict } from '@salt-ts/core/internal';
import { readLines, writeLines } from '../host/line-file.js';
import {
  addAlias,
  aliasesOf,
  editAddress,
  hostsPath,
  type Lines,
  listHosts,
  removeAlias,
  setAliases,
} from './hosts-file.js';

type ArgsOf<K extends keyof typeof specs> = Args<(typeof specs)[K]['params']>;

interface Edit {
  readonly lines: Lines;
  readonly changes: Data;
}

function editing<A extends { name: string }>(plan: (args: A, lines: Lines) => Plan<Edit>): Phases<A> {
  return phases<A, Lines, Edit>({
    inspect: (context) => readLines(hostsPath(context)),
    plan,
    async apply(context, { name }, { lines, changes }) {
      await writeLines(hostsPath(context), lines);
      return { result: true, comment: `The hosts file was changed for ${name}`, changes };
    },
  });
}

function planPresent({ name, ip, comment, clean }: ArgsOf<'present'>, before: Lines): Plan<Edit> {
  const hosts = listHosts(before);
  const holders = [...hosts.values()].filter(({ aliases }) => aliases.includes(name)).map((entry) => entry.ip);
  const others = holders.filter((one) => !ip.includes(one));
  const added = ip.filter((one) => !holders.includes(one));
  const removed = clean ? others : [];
  const commented = ip.filter((one) => comment !== '' && hosts.get(one)?.comment !== comment.trim());
  if (added.length + removed.length + commented.length === 0) {
    const warnings = others.map((one) => `${name} also has the address ${one}; "clean: True" would remove that`);
    return { outcome: { result: true, comment: `${name} is already in the hosts file`, warnings } };
  }
  let lines = added.reduce((edited, one) => addAlias(edited, one, name), before);
  lines = removed.reduce((edited, one) => removeAlias(edited, one, name), lines);
  lines = commented.reduce((edited, one) => editAddress(edited, one, () => ({ comment })), lines);
  const byAddress = (addresses: string[], text: string): Dict | undefined =>
    addresses.length > 0 ? new Map(addresses.map((one) => [one, [text]])) : undefined;
  const changes = {
    added: byAddress(added, name),
    comment_added: byAddress(commented, comment),
    removed: byAddress(removed, name),
  };
  return pending({ lines, changes }, `The hosts file would change for ${name}`, changes);
}

export default implementStates(specs, {
  present: editing(planPresent),
  absent: editing(({ name, ip }: ArgsOf<'absent'>, before) => {
    const holders = ip.filter((one) => aliasesOf(before, one).includes(name));
    if (holders.length === 0) return settled(`${name} is already absent`);
    const lines = holders.reduce((edited, one) => removeAlias(edited, one, name), before);
    return pending({ lines, changes: { host: name } }, `${name} would be taken from ${holders.join(', ')}`);
  }),
  only: editing(({ name, hostnames }: ArgsOf<'only'>, before) => {
    const lines = setAliases(before, name, hostnames.join(' '));
    const [old, now] = [aliasesOf(before, name).join(' '), aliasesOf(lines, name).join(' ')];
    if (old === now) return settled(`${name} already has just these names`);
    return pending(
      { lines, changes: new Map([[name, dict({ old, new: now })]]) },
      `The names of ${name} would change from "${old}" to "${now}"`,
    );
  }),
});

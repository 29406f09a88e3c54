import { type Context, hostsFunctionSpecs, implementFunctions } from '@salt-ts/catalog/internal';
import { dict } from '@salt-ts/core/internal';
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

function read(context: Context): Lines {
  return readLines(hostsPath(context));
}

async function edit(context: Context, change: (lines: Lines) => Lines): Promise<boolean> {
  const lines = read(context);
  const edited = change(lines);
  if (edited.join('\n') !== lines.join('\n')) await writeLines(hostsPath(context), edited);
  return true;
}

export default implementFunctions(hostsFunctionSpecs, {
  list_hosts: (context) =>
    new Map(
      Array.from(listHosts(read(context)), ([ip, { aliases, comment }]) => [
        ip,
        dict({ aliases, comment: comment || undefined }),
      ]),
    ),
  get_ip: (context, { host }) =>
    [...listHosts(read(context)).values()].find(({ aliases }) => aliases.includes(host))?.ip ?? '',
  get_alias: (context, { ip }) => aliasesOf(read(context), ip),
  has_pair: (context, { ip, alias }) => alias.every((one) => aliasesOf(read(context), ip).includes(one)),
  add_host: (context, { ip, alias }) => edit(context, (lines) => addAlias(lines, ip, alias)),
  rm_host: (context, { ip, alias }) => edit(context, (lines) => removeAlias(lines, ip, alias)),
  set_host: (context, { ip, alias, comment }) => edit(context, (lines) => setAliases(lines, ip, alias, comment)),
  set_comment: (context, { ip, comment }) =>
    listHosts(read(context)).has(ip) && edit(context, (lines) => editAddress(lines, ip, () => ({ comment }))),
});

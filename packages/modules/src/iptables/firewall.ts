import type { Context } from '@salt-ts/catalog/internal';
import { SaltError } from '@salt-ts/core/internal';
import { splitLines, writeLines } from '../host/line-file.js';
import { operand } from '../host/operands.js';
import { grainText } from '../host/providers.js';
import { mustRun, runProgram } from '../host/run.js';

export type Family = 'ipv4' | 'ipv6';

export interface Place {
  readonly family: Family;
  readonly table: string;
  readonly chain?: string | undefined;
}

/** Where each distribution's boot service reads the rules of IPv4 and of IPv6. */
const SAVED_RULES = new Map([
  ['Debian', ['/etc/iptables/rules.v4', '/etc/iptables/rules.v6']],
  ['RedHat', ['/etc/sysconfig/iptables', '/etc/sysconfig/ip6tables']],
  ['Arch', ['/etc/iptables/iptables.rules', '/etc/iptables/ip6tables.rules']],
  ['Alpine', ['/etc/iptables/rules-save', '/etc/iptables/rules6-save']],
  ['Gentoo', ['/var/lib/iptables/rules-save', '/var/lib/ip6tables/rules-save']],
]);

export function programOf(family: Family): string {
  return family === 'ipv6' ? 'ip6tables' : 'iptables';
}

export function commandLine({ family, table, chain }: Place, command: string, words: readonly string[] = []): string[] {
  return [programOf(family), '--wait', '-t', table, command, ...(chain ? [operand('chain', chain)] : []), ...words];
}

export function iptables(place: Place, command: string, words?: readonly string[]): Promise<string> {
  return mustRun(commandLine(place, command, words));
}

/** Exit code 1 means no such rule or chain, and 2 a rule whose target does not exist yet or that is malformed. */
async function ask(place: Place, command: string, words?: readonly string[]): Promise<string | undefined> {
  const { code, stdout, stderr } = await runProgram(commandLine(place, command, words));
  if (code === 0) return stdout;
  if (code === 1 || (code === 2 && /does not exist|Couldn't load target/.test(stderr))) return undefined;
  throw new SaltError('program-failed', stderr.trim().split('\n')[0] ?? '');
}

export async function hasRule(place: Place, words: readonly string[]): Promise<boolean> {
  return (await ask(place, '-C', words)) !== undefined;
}

/** Undefined where there is no such chain. One that a user added has no policy. */
export async function readChain(place: Place): Promise<{ policy: string | undefined; length: number } | undefined> {
  const text = await ask(place, '-S');
  return text === undefined
    ? undefined
    : { policy: /^-P \S+ (\S+)/m.exec(text)?.[1], length: text.match(/^-A /gm)?.length ?? 0 };
}

/** -1 is the last rule, or for a new rule the place after it. */
export async function placeNumber(place: Place, position: number, adding: boolean): Promise<string> {
  if (position >= 0) return String(position);
  return String(Math.max(1, ((await readChain(place))?.length ?? 0) + position + (adding ? 2 : 1)));
}

export async function dumpRules(family: Family): Promise<string[]> {
  return splitLines(await mustRun([`${programOf(family)}-save`]));
}

export async function savedRulesPath(context: Context, family: Family): Promise<string> {
  const system = await grainText(context, 'os_family');
  const path = SAVED_RULES.get(system)?.[family === 'ipv6' ? 1 : 0];
  if (path === undefined)
    throw new SaltError('missing-argument', `name the file of saved rules: ${system} has no usual one`);
  return path;
}

export async function saveRules(context: Context, family: Family, file: string | undefined): Promise<string> {
  const path = file ?? (await savedRulesPath(context, family));
  await writeLines(path, await dumpRules(family));
  return path;
}

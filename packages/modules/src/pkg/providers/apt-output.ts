import { groupVersions, type Inventory, matchPairs } from '../manager.js';

export const INVENTORY_FORMAT = '${Status}\\t${Package}\\t${Architecture}\\t${Version}\\n';

/** A package that is only unpacked or half configured does not work yet, so it does not count. */
const USABLE = new Set(['installed', 'triggers-pending', 'triggers-awaited']);

export function parseInventory(text: string, normalize: (name: string) => string): Inventory {
  const rows = text.split('\n').map((line) => {
    const [status = '', name, architecture, version = ''] = line.split('\t');
    const [selection, , state = ''] = status.split(' ');
    return { selection, state, name: normalize(`${name}:${architecture}`), version };
  });
  const listing = (chosen: typeof rows): Map<string, string[]> =>
    groupVersions(chosen.map(({ name, version }) => [name, version]));
  return {
    installed: listing(rows.filter(({ state }) => USABLE.has(state))),
    leftovers: listing(rows.filter(({ state }) => state === 'config-files')),
    toPurge: listing(rows.filter(({ selection, state }) => selection === 'purge' && USABLE.has(state))),
    broken: listing(rows.filter(({ state }) => /^(half-|unpacked)/.test(state))),
    held: new Set(rows.filter(({ selection }) => selection === 'hold').map(({ name }) => name)),
  };
}

/** From `apt-cache policy`. */
export function parseCandidates(text: string): Map<string, string> {
  const pairs = matchPairs(text, /^(\S+):\n +Installed: .*\n +Candidate: (\S+)/gm);
  return new Map(pairs.filter(([, version]) => version !== '(none)'));
}

/** From `apt-cache madison`, leaving out source packages. */
export function parseOffers(text: string): [string, string][] {
  return matchPairs(text, /^ *(\S+) \| +(\S+) \| .* Packages$/gm);
}

/** From a simulated `apt-get upgrade`. */
export function parseUpgrades(text: string): Map<string, string> {
  return new Map(matchPairs(text, /^Inst (\S+) (?:\[\S+\] )?\((\S+)/gm));
}

/** From `apt-get update`: true for a list that was fetched, None for one that was current, false for one passed over. */
export function parseRefresh(text: string): { lists: Map<string, boolean | null>; failed: string[] } {
  const rows = matchPairs(text, /^(Get|Hit|Ign|Err):\d* (.*?)(?: \[[\d.,]+ \w?B\])?$/gm);
  return {
    lists: new Map(
      rows.filter(([verb]) => verb !== 'Err').map(([verb, list]) => [list, verb === 'Hit' ? null : verb === 'Get']),
    ),
    failed: rows.filter(([verb]) => verb === 'Err').map(([, list]) => list),
  };
}

/** From `dpkg-query --search`, which also tells of diversions. */
export function parseOwner(text: string): string {
  return /^(?!diversion by |local diversion )([^\s:,]+)/m.exec(text)?.[1] ?? '';
}

/** Fields by package and version. */
export type Records = Map<string, Map<string, Map<string, string>>>;

/** `apt-cache show`. `wanted` names fields in lower case; with none, all are kept. */
export function parseRecords(text: string, wanted: readonly string[]): Records {
  const records: Records = new Map();
  for (const paragraph of text.split(/\n{2,}/)) {
    const fields = new Map(matchPairs(paragraph, /^([\w-]+): *(.*)$/gm));
    const [name, version] = [fields.get('Package'), fields.get('Version')];
    if (name === undefined || version === undefined) continue;
    const kept = [...fields].filter(([key]) =>
      key === 'Package' || key === 'Version' ? false : wanted.length === 0 || wanted.includes(key.toLowerCase()),
    );
    records.set(name, (records.get(name) ?? new Map()).set(version, new Map(kept)));
  }
  return records;
}

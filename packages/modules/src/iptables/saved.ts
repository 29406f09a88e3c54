import { type Dict, dict } from '@salt-ts/core/internal';
import { shellWords } from '../file/commands.js';

export interface Chain {
  readonly policy: string;
  readonly packets: string;
  readonly bytes: string;
  /** Each option, with its values. */
  readonly rules: Map<string, string[]>[];
}

export type Tables = Map<string, Map<string, Chain>>;

const LONG_NAMES = new Map(
  Object.entries({
    p: 'protocol',
    s: 'source',
    d: 'destination',
    i: 'in-interface',
    o: 'out-interface',
    j: 'jump',
    g: 'goto',
    m: 'match',
    f: 'fragment',
    dport: 'destination_port',
    sport: 'source_port',
    dports: 'destination-ports',
    sports: 'source-ports',
  }),
);

function parseRule(words: readonly string[]): Map<string, string[]> {
  const options: { name: string; words: string[] }[] = [];
  for (const [index, word] of words.entries()) {
    const name = /^--?([A-Za-z][\w-]*)$/.exec(word)?.[1];
    if (name !== undefined)
      options.push({ name: LONG_NAMES.get(name) ?? name, words: words[index - 1] === '!' ? ['!'] : [] });
    else if (word !== '!') options.at(-1)?.words.push(word);
  }
  const rule = new Map<string, string[]>();
  for (const { name, words: values } of options) rule.set(name, [...(rule.get(name) ?? []), values.join(' ')]);
  return rule;
}

/** The format of iptables-save. */
export function parseSaved(lines: readonly string[]): Tables {
  const tables: Tables = new Map();
  let chains = new Map<string, Chain>();
  for (const line of lines) {
    const [, name, policy = '', packets = '0', bytes = '0'] = /^:(\S+) (\S+)(?: \[(\d+):(\d+)\])?/.exec(line) ?? [];
    const [, chain = '', rule] = /^(?:\[\d+:\d+\] )?-A (\S+)(.*)/.exec(line) ?? [];
    if (line.startsWith('*')) tables.set(line.slice(1).trim(), (chains = new Map()));
    else if (name !== undefined) chains.set(name, { policy, packets, bytes, rules: [] });
    else if (rule !== undefined) chains.get(chain)?.rules.push(parseRule(shellWords(rule)));
  }
  return tables;
}

export function describeTables(tables: Tables): Dict {
  const describe = ({ policy, packets, bytes, rules }: Chain): Dict => {
    const byComment: Dict = new Map(
      rules.flatMap((rule) => rule.get('comment')?.map((comment) => [comment, rule] as const) ?? []),
    );
    return dict({ policy, 'packet count': packets, 'byte count': bytes, rules, rules_comment: byComment });
  };
  return new Map(
    Array.from(tables, ([table, chains]) => [
      table,
      new Map(Array.from(chains, ([name, chain]) => [name, describe(chain)])),
    ]),
  );
}

import { SaltError } from '../diagnostics.js';
import type { Translation } from './translate.js';

export type GroupTable = Pick<Translation, 'groupCount' | 'groupNames'>;

/** The number of a group given by name or number, if the pattern has it. */
export function groupNumber({ groupCount, groupNames }: GroupTable, group: number | string): number | undefined {
  if (typeof group === 'string') return groupNames.get(group);
  return group >= 0 && group <= groupCount ? group : undefined;
}

/** Python's match object. Offsets count UTF-16 units, and a group that took no part is null. */
export class PyMatch {
  constructor(
    private readonly table: GroupTable,
    private readonly found: RegExpExecArray,
    /** Where the text that was searched starts in the caller's. */
    private readonly offset = 0,
  ) {}

  group(group?: 0): string;
  group(group: number | string): string | null;
  group(group: number | string = 0): string | null {
    const number = this.numberOf(group);
    return number === 0 ? this.found[0] : (this.found.groups?.[`g${number}`] ?? null);
  }

  groups(): (string | null)[] {
    return Array.from({ length: this.table.groupCount }, (_, index) => this.group(index + 1));
  }

  groupdict(): Map<string, string | null> {
    return new Map(Array.from(this.table.groupNames, ([name, number]) => [name, this.group(number)]));
  }

  span(group: number | string = 0): [start: number, end: number] {
    const number = this.numberOf(group);
    const { index, indices } = this.found;
    const span = number === 0 ? ([index, index + this.found[0].length] as const) : indices?.groups?.[`g${number}`];
    return span ? [span[0] + this.offset, span[1] + this.offset] : [-1, -1];
  }

  start(group: number | string = 0): number {
    return this.span(group)[0];
  }

  end(group: number | string = 0): number {
    return this.span(group)[1];
  }

  private numberOf(group: number | string): number {
    const number = groupNumber(this.table, group);
    if (number === undefined) throw new SaltError('bad-regex', `the regular expression has no group ${group}`);
    return number;
  }
}

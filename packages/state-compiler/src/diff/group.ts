import type { DiffReport, Group, MinionDiff, Outcome } from './report.js';

const PLACEHOLDER = '<minion>';

/** JSON has no big integers or bytes. */
export function toJson(data: unknown, indent?: number): string {
  const replace = (_key: string, value: unknown): unknown => {
    if (typeof value === 'bigint') return value.toString();
    return value instanceof Uint8Array ? Buffer.from(value).toString('base64') : value;
  };
  return JSON.stringify(data, replace, indent);
}

/** Groups equal diffs, and then those that are equal but for each minion's own id. */
export function groupDiffs(diffs: readonly MinionDiff[]): Pick<DiffReport, 'groups' | 'unchanged' | 'warnings'> {
  const isUnchanged = ({ states, errors }: Outcome): boolean => states.length + errors.length === 0;
  const equal = new Map<string, string[]>();
  for (const { id, states, errors } of diffs.filter((one) => !isUnchanged(one))) {
    const key = toJson({ states, errors });
    if (!equal.get(key)?.push(id)) equal.set(key, [id]);
  }
  const alike = new Map<string, { own: string; minions: string[]; merged: boolean }>();
  for (const [own, minions] of equal) {
    const [id = ''] = minions;
    const key = minions.length > 1 || own.includes(PLACEHOLDER) ? `=${own}` : withoutId(own, id);
    const known = alike.get(key);
    alike.set(key, { own, minions: [...(known?.minions ?? []), ...minions], merged: known !== undefined });
  }
  const groups = Array.from(alike, ([key, { own, minions, merged }]): Group => ({
    minions,
    ...(merged && { placeholder: PLACEHOLDER }),
    ...(JSON.parse(merged ? key : own) as Outcome),
  }));
  const warnings = new Map(diffs.flatMap((one) => one.warnings).map((one) => [toJson([one.file, one.line, one]), one]));
  return {
    groups,
    unchanged: diffs.filter(isUnchanged).map(({ id }) => id),
    warnings: [...warnings].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, one]) => one),
  };
}

/** Only texts change, never the keys or the kinds of change. */
function withoutId(json: string, id: string): string {
  const replace = (key: string, value: unknown): unknown =>
    typeof value === 'string' && key !== 'change' && key !== 'function' ? value.replaceAll(id, PLACEHOLDER) : value;
  return JSON.stringify(JSON.parse(json, replace));
}

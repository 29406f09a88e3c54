import { type Dict, float, numeric, str, truthy, type Value } from '@salt-ts/core/internal';

/** One state's return, with its tag taken apart. */
export interface StateResult {
  readonly module: string;
  readonly fun: string;
  readonly id: string;
  readonly name: string;
  readonly result: boolean | null;
  readonly changes: Value;
  readonly milliseconds: number;
  /** How many states it stands for, and how many of them changed. More than one only after `compressById`. */
  readonly count: number;
  readonly changedCount: number;
  readonly fields: Dict;
}

/** The results in the order they ran. Undefined when the dict holds anything else, as that of `grains.items` does. */
export function readResults(run: Dict): StateResult[] | undefined {
  const results: StateResult[] = [];
  for (const [tag, fields] of run) {
    if (tag === 'retcode' && typeof fields === 'number') continue;
    const [module = '', id = '', ...rest] = str(tag).split('_|-');
    const fun = rest.pop();
    if (!(fields instanceof Map) || !fields.has('result') || fun === undefined) return undefined;
    const result = fields.get('result') === null ? null : truthy(fields.get('result'));
    const milliseconds = Number.parseFloat(str(fields.get('duration') ?? 0)) || 0;
    const changes = fields.get('changes') ?? null;
    results.push({
      module,
      fun,
      id,
      name: rest.join('_|-'),
      result,
      changes,
      milliseconds,
      count: 1,
      changedCount: 1,
      fields,
    });
  }
  const order = ({ fields }: StateResult): number => Number(numeric(fields.get('__run_num__')) ?? 0);
  return results.sort((a, b) => order(a) - order(b));
}

/** For `state_compress_ids`: the states that one ID made with `names` become one entry for each outcome. */
export function compressById(results: StateResult[]): StateResult[] {
  const groups = new Map<string, [StateResult, ...StateResult[]]>();
  for (const one of results) {
    const name = ['state_compressed', one.fields.get('__sls__') ?? null, one.id, one.result].map(str).join('_');
    const group = groups.get(`${one.module} ${name}`);
    if (group) group.push(one);
    else groups.set(`${one.module} ${name}`, [one]);
  }
  return Array.from(groups, ([key, group]) => {
    const [first] = group;
    if (group.length === 1) return first;
    const changed = group.filter(({ changes }) => truthy(changes));
    const byName: Dict = new Map(changed.map(({ name, changes }) => [name, changes]));
    const milliseconds = Number(group.reduce((sum, one) => sum + one.milliseconds, 0).toFixed(3));
    return {
      ...first,
      id: `${first.id} (${group.length})`,
      name: key.slice(first.module.length + 1),
      changes: changed.every((one) => one === first) ? first.changes : new Map([['compressed changes', byName]]),
      milliseconds,
      count: group.length,
      changedCount: changed.length,
      fields: new Map(first.fields).set('duration', float(milliseconds)),
    };
  });
}

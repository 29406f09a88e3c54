import { dict, type Dict, str, type Value } from '@salt-ts/core/internal';
import { compareText } from '@salt-ts/renderer/internal';
import { readResults } from './highstate/results.js';
import { table } from './table.js';

const LONGEST_NAME = 60;
const DURATION_LABEL = 'duration (ms)';

/** The states of a run in a table, the slowest last. */
export async function profile(data: Value, opts: Dict): Promise<string | undefined> {
  const results =
    data instanceof Map
      ? [...data.values()].flatMap((run) => (run instanceof Map ? (readResults(run) ?? []) : []))
      : [];
  if (results.length === 0) return undefined;
  const rows = results
    .sort((a, b) => a.milliseconds - b.milliseconds || compareText(a.name, b.name))
    .map((result) => {
      const name = str(result.fields.get('name') ?? result.id);
      const short = name.length > LONGEST_NAME ? `${name.slice(0, LONGEST_NAME - 3)}...` : name;
      return [short, `${result.module}.${result.fun}`, result.milliseconds.toFixed(4).padStart(DURATION_LABEL.length)];
    });
  const tableOpts = new Map(opts).set('out.table.rows_key', 'rows').set('out.table.labels_key', 'labels');
  return table(dict({ labels: ['name', 'mod.fun', DURATION_LABEL], rows }), tableOpts);
}

import { type Dict, str, truthy, type Value } from '@salt-ts/core/internal';
import { splitLines } from '@salt-ts/renderer/internal';
import { type Color, painterFor } from '../colors.js';
import { nestedLines, type NestedSettings } from '../nested.js';
import { hang, harmless, label } from '../text.js';
import { fullEntry, terseEntry, VALUE_COLUMN } from './entry.js';
import { compressById, readResults, type StateResult } from './results.js';
import { summaryLines } from './summary.js';

interface Report {
  readonly text: string;
  readonly changed: boolean;
}

/** The state runs of one or more minions, each with its summary. */
export async function highstate(data: Value, opts: Dict): Promise<string | undefined> {
  const runs = unwrap(data);
  return runs instanceof Map ? reportAll(runs, { opts, paint: await painterFor(opts) }).text : undefined;
}

/** Runners wrap their runs in `return` and `data`, and put an exit code beside them. */
function unwrap(data: Value): Value {
  let runs = data;
  for (const wrapper of ['return', 'data']) {
    const inner = runs instanceof Map ? runs.get(wrapper) : undefined;
    // A minion may be named `data`, and then its run is no wrapper.
    if (inner instanceof Map && !readResults(inner)) runs = inner;
  }
  if (!(runs instanceof Map)) return runs;
  const [only] = runs.values();
  if (runs.size === 1 && only instanceof Map && only.has('jid') && only.has('fun') && only.get('return') instanceof Map)
    return unwrap(only);
  return new Map([...runs].filter(([key, value]) => key !== 'retcode' || typeof value !== 'number'));
}

function reportAll(runs: Dict, settings: NestedSettings): Report {
  const reports = Array.from(runs, ([host, run]) => reportHost(label(host), run, settings));
  return { text: reports.map(({ text }) => text).join('\n'), changed: reports.some(({ changed }) => changed) };
}

function reportHost(host: string, run: Value, settings: NestedSettings): Report {
  const { opts, paint } = settings;
  const report = (color: Color, lines: string[], changed: boolean): Report => ({
    text: [paint(color, `${host}:`), ...lines].join('\n'),
    changed,
  });
  if (Array.isArray(run)) {
    const errors = run.map((error) => paint('LIGHT_RED', `----------\n    ${hang(harmless(str(error), opts), 4)}`));
    return report('LIGHT_RED', [`    ${paint('LIGHT_RED', 'Data failed to compile:')}`, ...errors], false);
  }
  if (!(run instanceof Map)) {
    return report(
      'CYAN',
      splitLines(str(run)).map((line) => paint('GREEN', `    ${harmless(line, opts)}`)),
      true,
    );
  }
  const all = readResults(run);
  if (!all) return report('CYAN', nestedLines(run, 4, settings), false);
  const results = truthy(opts.get('state_compress_ids')) ? compressById(all) : all;
  const byId = str(opts.get('state_output') ?? '')
    .toLowerCase()
    .endsWith('_id');
  const entries: string[] = [];
  let hostColor: Color = 'GREEN';
  let [changed, warned] = [0, 0];
  for (const result of results) {
    const changes = reportChanges(result, settings);
    if (changes.changed) changed += result.changedCount;
    const color = result.result === null ? 'LIGHT_YELLOW' : !result.result ? 'RED' : changes.changed ? 'CYAN' : 'GREEN';
    if (!result.result) hostColor = color;
    const detail = detailFor(result, changes.changed, opts);
    const shown = byId ? { ...result, name: result.id } : result;
    if (detail === 'terse') entries.push(terseEntry(shown, color, settings));
    if (detail === 'full') entries.push(fullEntry(shown, changes.text, color, settings));
    if (detail === 'full' && result.fields.has('warnings')) warned += 1;
  }
  return report(hostColor, [...entries, ...summaryLines(host, { results, changed, warned }, settings)], changed > 0);
}

/** An orchestration step holds whole runs as its changes. */
function reportChanges({ changes, fields }: StateResult, settings: NestedSettings): Report {
  if (!truthy(changes)) return { text: '', changed: false };
  const indented = (runs: Dict): Report => {
    const { text, changed } = reportAll(runs, settings);
    return { text: hang(`\n${text}`, VALUE_COLUMN), changed };
  };
  if (changes instanceof Map) {
    const runs = changes.get('ret');
    if (runs instanceof Map && changes.get('out') === 'highstate') return indented(runs);
    const isRunner = ['state.orch', 'state.orchestrate', 'state.sls'].includes(str(fields.get('name') ?? ''));
    const inner = isRunner && changes.has('return') ? unwrap(changes) : undefined;
    if (inner instanceof Map) return { ...indented(inner), changed: true };
  }
  return { text: `\n${nestedLines(changes, VALUE_COLUMN, settings).join('\n').trimEnd()}`, changed: true };
}

function detailFor({ result }: StateResult, changed: boolean, opts: Dict): 'full' | 'terse' | 'none' {
  const isClean = result === true && !changed;
  if (isClean && (truthy(opts.get('state_output_diff')) || !truthy(opts.get('state_verbose') ?? true))) return 'none';
  switch (
    str(opts.get('state_output') ?? 'full')
      .toLowerCase()
      .replace(/_id$/, '')
  ) {
    case 'terse':
      return 'terse';
    case 'mixed':
      return result === false ? 'full' : 'terse';
    case 'changes':
      return isClean ? 'terse' : 'full';
    case 'filter':
      return filterLists('terse', result, opts) ? 'terse' : filterLists('exclude', result, opts) ? 'none' : 'full';
    default:
      return 'full';
  }
}

/** Whether a result is named by the job's keyword `terse` or `exclude`, or else by the option for it. */
function filterLists(list: 'terse' | 'exclude', result: boolean | null, opts: Dict): boolean {
  const args = opts.get('arg');
  const keywords = Array.isArray(args)
    ? args.findLast((arg): arg is Dict => arg instanceof Map && arg.has('__kwarg__'))
    : undefined;
  const listed = keywords?.get(list) ?? opts.get(`state_output_${list}`) ?? [];
  return (Array.isArray(listed) ? listed.map(str) : str(listed).split(',')).includes(str(result));
}

// Keeps each scenario's latest results, and writes the table and the chart of docs/performance.md from them.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { chart } from './chart.mjs';
import { heading, rowLine } from './table.mjs';

const FORMAT = 1;
const inProject = (name) => path.join(import.meta.dirname, '..', name);
const [RESULTS, PAGE, CHART] = ['bench/results.json', 'docs/performance.md', 'docs/images/benchmark.svg'].map(
  inProject,
);

/** Rows from another machine, or for other releases, do not belong in the same table. */
function keptScenarios(setting) {
  const kept = fs.existsSync(RESULTS) ? JSON.parse(fs.readFileSync(RESULTS, 'utf8')) : {};
  return kept.format === FORMAT && isDeepStrictEqual(kept.setting, setting) ? kept.scenarios : {};
}

/** `setting` has the machine, and the contenders' labels with salt-ts last. `order` names the table's scenarios. */
export function record(setting, order, name, newRows) {
  const scenarios = { ...keptScenarios(setting), [name]: newRows };
  fs.writeFileSync(RESULTS, JSON.stringify({ format: FORMAT, setting, scenarios }, null, 2));

  const { machine, contenders } = setting;
  const rows = order.flatMap((one) => scenarios[one] ?? []);
  const table = [...heading(contenders), ...rows.map((row) => rowLine(row, contenders.length - 1))].join('\n');
  const page = fs.readFileSync(PAGE, 'utf8');
  const section = `\n\n${table}\n\nMeasured on ${machine}.\n\n`;
  fs.writeFileSync(
    PAGE,
    page.replace(/(?<=<!-- results -->).*(?=<!-- \/results -->)/s, () => section),
  );
  fs.mkdirSync(path.dirname(CHART), { recursive: true });
  fs.writeFileSync(
    CHART,
    chart(
      contenders,
      rows.filter(({ target }) => target),
    ),
  );
  execFileSync(inProject('node_modules/.bin/oxfmt'), [RESULTS, PAGE], { cwd: inProject('.') });
}

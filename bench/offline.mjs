// The offline tools have no counterpart in Salt, so the other contenders run one `state.show_lowstate` of the same tree.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { masterless, measure } from './measure.mjs';
import { writeTree } from './tree.mjs';

const MINIONS = 100;

const isOurs = (site) => fs.existsSync(path.join(site.bin, 'salt-ts'));

function showLowstate(site) {
  const call = masterless(site);
  return measure(
    () => call('state.show_lowstate'),
    (out) => assert.ok(JSON.parse(out).local[0].__id__, out.slice(0, 2000)),
  );
}

/** Every state's path holds the minion's id, so no minion's SLS can stand in for another's. */
export const diff = (what, file, from, to) => (site) => {
  const label = `Diff of ${what}, ${MINIONS} minions and 1,000 states, against one \`show_lowstate\``;
  writeTree(site, 1000);
  if (!isOurs(site)) return { rows: [[label, 's', showLowstate(site).seconds]] };
  const minions = Array.from({ length: MINIONS }, (_, index) => ({
    id: `minion${index}`,
    grains: { os_family: index % 2 ? 'Debian' : 'RedHat' },
  }));
  site.write('.salt-ts.yaml', JSON.stringify({ minions }));
  const identity = ['-c', 'user.name=bench', '-c', 'user.email=bench@example.com', '-c', 'commit.gpgsign=false'];
  for (const args of ['init -q', 'add .', 'commit -qm tree']) {
    execFileSync('git', [...identity, ...args.split(' ')], { cwd: site.root });
  }
  site.write(file, fs.readFileSync(path.join(site.root, file), 'utf8').replace(from, to));
  const { seconds } = measure(
    () => site.run('salt-ts', undefined, ['diff', 'HEAD', '--format=json']),
    (out) => {
      const { groups } = JSON.parse(out);
      assert.deepEqual(
        groups.map((group) => [group.minions.length, group.states.length]),
        [[MINIONS, 20]],
      );
      assert.ok(groups[0].states.every(({ files }) => files[0].diff.includes('\n+')));
    },
  );
  return { rows: [[label, 's', seconds]] };
};

/** BENCH_FORMULA names a formula's checkout. Without it the generated tree is used. */
export function lint(site) {
  const formula = process.env.BENCH_FORMULA && path.resolve(process.env.BENCH_FORMULA);
  if (formula) copyFormula(site, formula);
  else writeTree(site, 1000);
  const label = `Lint ${formula ? path.basename(formula) : '1,000 states'} for two systems, against one \`show_lowstate\``;
  const lintAll = () => {
    const ran = site.run('salt-ts', undefined, ['lint', formula ?? '.', '--format=json']);
    // A public formula may have true faults, and finding them is the work.
    return formula && ran.status === 1 ? { ...ran, status: 0 } : ran;
  };
  const { seconds } = isOurs(site)
    ? measure(lintAll, (out) => assert.ok(JSON.parse(out).every(({ code, line }) => code && line > 0)))
    : showLowstate(site);
  return { rows: [[label, 's', seconds]] };
}

/** Salt gets a top file with each `NAME/init.sls`, and `pillar.example` as its pillar. */
function copyFormula(site, formula) {
  fs.cpSync(formula, path.join(site.root, 'salt'), { recursive: true, filter: (one) => path.basename(one) !== '.git' });
  const names = fs.readdirSync(formula).filter((name) => fs.existsSync(path.join(formula, name, 'init.sls')));
  assert.ok(names.length > 0, `${formula} has no NAME/init.sls`);
  const example = path.join(formula, 'pillar.example');
  site.write('salt/top.sls', JSON.stringify({ base: { '*': names } }));
  site.write('pillar/top.sls', "base:\n  '*': [example]\n");
  site.write('pillar/example.sls', fs.existsSync(example) ? fs.readFileSync(example) : '');
}

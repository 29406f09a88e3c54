// One cold compile of each public formula in a folder of checkouts, with its example pillar.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';

/** A formula may run commands while it renders, so it gets no network. */
const NO_NETWORK = ['unshare', '--map-current-user', '--net'];

const namesIn = (folder) => fs.readdirSync(folder).filter((name) => !/^[._]|^(tests?|docs|pillar)$/.test(name));

/** The file root of a checkout, and the first SLS there that is an `init.sls`, or else that lies in a folder. */
function entryOf(checkout) {
  const roots = ['srv/salt', 'saltstack/salt', 'salt', 'sls'].map((name) => path.join(checkout, name));
  const root = roots.find((one) => fs.existsSync(`${one}/top.sls`)) ?? checkout;
  const files = namesIn(root)
    .filter((folder) => fs.existsSync(`${root}/${folder}/`))
    .flatMap((folder) => namesIn(`${root}/${folder}`).map((name) => `${folder}/${name}`))
    .filter((file) => file.endsWith('.sls'))
    .sort();
  const file = files.find((one) => one.endsWith('/init.sls')) ?? files[0];
  return file && { root, sls: file.replace(/(\/init)?\.sls$/, '').replace('/', '.') };
}

/** Undefined when it does not compile. */
function compile(site, checkout, home) {
  const entry = entryOf(checkout);
  if (!entry) return undefined;
  const example = path.join(checkout, 'pillar.example');
  site.write(`${home}/salt/top.sls`, JSON.stringify({ base: { '*': [entry.sls] } }));
  site.write(`${home}/pillar/top.sls`, JSON.stringify({ base: { '*': ['example'] } }));
  site.write(`${home}/pillar/example.sls`, fs.existsSync(example) ? fs.readFileSync(example) : '');
  site.configure('minion', home, {
    id: 'minion',
    file_roots: { base: [`${site.root}/${home}/salt`, entry.root] },
    pillar_roots: { base: [`${site.root}/${home}/pillar`] },
  });
  const args = ['--local', '--out=json', 'state.show_lowstate'];
  const { status, stdout, seconds } = site.run('salt-call', home, args, NO_NETWORK);
  const low = status === 0 ? JSON.parse(stdout.replaceAll(site.root, '')).local : undefined;
  if (!Array.isArray(low) || !low.every((chunk) => chunk.__id__)) return undefined;
  // Other arguments may hold a random password, or the order of a Python set.
  return {
    seconds,
    states: low.map(({ __sls__, __id__, state, fun }) => `${__sls__} ${__id__} ${state}.${fun}`).sort(),
  };
}

export function formulas(site) {
  const folder = path.resolve(process.env.BENCH_FORMULAS);
  const names = namesIn(folder).filter((name) => fs.existsSync(`${folder}/${name}/`));
  return new Map(names.map((name) => [name, compile(site, path.join(folder, name), `home-${name}`)]));
}

/** salt-ts must give the first contender's states. The mean is over the formulas that every contender compiles. */
formulas.conclude = (results, ours) => {
  const [first] = results;
  for (const [name, compiled] of first) {
    if (compiled && ours) assert.deepEqual(ours.get(name)?.states, compiled.states, `the states of ${name} differ`);
  }
  const names = [...first.keys()].filter((name) => results.every((result) => result.get(name)));
  assert.ok(names.length > 0, 'no formula in BENCH_FORMULAS compiles');
  const mean = (result) => names.reduce((sum, name) => sum + result.get(name).seconds, 0) / names.length;
  return results.map((result) => ({
    rows: [[`Compile a public formula, cold (mean of ${names.length})`, 's', mean(result), 6]],
  }));
};

// Only the steps that a no-change apply of the generated tree cannot skip, with none of Salt's rules: no config, grains,
// pillar, ordering, requisites or argument checks. Prints the results, and on standard error each step's seconds.
import { readFileSync, statSync } from 'node:fs';
import { dict } from '../packages/core/src/internal.ts';
import { renderPipeline, renderTemplate } from '../packages/renderer/src/internal.ts';

const spent = {};
let before = 0;

function done(step) {
  const now = process.uptime();
  spent[step] = (spent[step] ?? 0) + now - before;
  before = now;
}

const read = (file) => ({ file, text: readFileSync(`salt/${file}`, 'utf8') });

const FUNCTIONS = {
  'pillar.get': ([key]) => dict(key === 'app0:lookup' ? { port: 9000 } : {}),
  'grains.filter_by': ([table], options) => new Map([...table.get('default'), ...options.get('merge')]),
};
const scope = {
  saltenv: 'base',
  opts: dict(),
  grains: dict({ id: 'minion' }),
  pillar: dict({ site: 'example' }),
  host: {
    hasFunction: async () => true,
    call: async (name, args, options) => FUNCTIONS[name](args, options),
    readTemplate: async (file) => read(file),
  },
};

async function main() {
  done('start-up');
  const states = [];
  for (const sls of (await renderPipeline(read('top.sls'), scope)).data.get('base').get('*')) {
    const { data } = await renderPipeline(read(`${sls}/init.sls`), scope);
    data.forEach((body, id) => {
      const args = {};
      for (const one of body.get('file.managed')) one.forEach((value, key) => (args[key] = value));
      states.push({ id, sls, args });
    });
  }
  done('SLS files');

  const [templates, results] = [new Map(), {}];
  for (const [number, { id, sls, args }] of states.entries()) {
    const { name, source, mode, context } = args;
    if (!templates.has(source)) templates.set(source, read(source.slice('salt://'.length)));
    scope.variables = context;
    const wanted = await renderTemplate(templates.get(source), 'jinja', scope);
    done('templates');
    const result = (statSync(name).mode & 0o7777) === Number.parseInt(mode, 8) && readFileSync(name, 'utf8') === wanted;
    done('managed files');
    results[`file_|-${id}_|-${name}_|-managed`] = {
      name,
      changes: {},
      result,
      comment: `${name} is already as declared`,
      __sls__: sls,
      __run_num__: number,
      __id__: id,
    };
    done('results');
  }
  console.log(JSON.stringify({ local: results }, null, 4));
  done('results');
  console.error(JSON.stringify(spent));
}

void main();

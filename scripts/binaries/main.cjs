// The start of the single executable. The name that it is called by says which command it is.
const path = require('node:path');
const { getRawAsset } = require('node:sea');
const { load, source } = require('../chunk-loader.cjs');
const { unpackedRequire } = require('./unpack.cjs');

const asset = (name) => Buffer.from(getRawAsset(name));
const { commands, entries, vendors, natives } = JSON.parse(asset('manifest.json'));
const home = path.dirname(process.execPath);

source.folder = `${home}/lib`;
source.isEmbedded = true;
source.has = (name) => vendors.includes(name);
source.read = (name, encoding) => (encoding ? asset(`lib/${name}`).toString(encoding) : asset(`lib/${name}`));
source.require = (name) => (Object.hasOwn(natives, name) ? unpackedRequire(name, natives[name], asset) : require(name));

/** The commands start each other, and their job processes, as they would under Node: flags, a script, its arguments. */
function ownScriptAt(words) {
  const at = words.findIndex((word) => !word.startsWith('--'));
  const scripts = [
    ...commands.map((name) => `${home}/${name}`),
    ...entries.map((name) => `${home}/lib/entries/${name}.js`),
  ];
  return process.argv0 === process.execPath && scripts.includes(words[at]) ? at : -1;
}

const words = process.argv.slice(2);
const at = ownScriptAt(words);
const called = [...commands, 'salt-ssh-agent'].includes(path.basename(process.argv0))
  ? path.basename(process.argv0)
  : 'salt-ts';
for (const flag of words.slice(0, Math.max(0, at))) require('node:v8').setFlagsFromString(flag);
process.argv = [process.execPath, ...(at === -1 ? [`${home}/${called}`, ...words] : words.slice(at))];
load(`./${path.basename(process.argv[1], '.js')}.js`);

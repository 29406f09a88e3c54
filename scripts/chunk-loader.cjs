// Loads the bundle's chunks with V8's code cache, which spares each command the time to compile them.
// A cache made by another version of Node is refused by V8, and the chunk is compiled as usual.
const { existsSync, readFileSync } = require('node:fs');
const { Script } = require('node:vm');

const modules = new Map();

function compile(file, cachedData) {
  const source = `(function (exports, require, module, __filename, __dirname, requireLazily) {${readFileSync(file, 'utf8')}\n})`;
  return new Script(source, { filename: file, cachedData });
}

/** Each of Node's modules takes milliseconds to load, and most calls never touch what their chunks import. */
function onFirstUse(name) {
  const members = (target, key, holder) => Object.defineProperty(holder, key, { value: require(name)[key] })[key];
  return Object.create(new Proxy({}, { get: members }));
}

/** Marked by the bundler: the chunk takes only named members of this module. */
const NAMED_ONLY = 'named:';

function load(name) {
  if (name.startsWith(NAMED_ONLY)) return onFirstUse(name.slice(NAMED_ONLY.length));
  if (!name.startsWith('./')) return require(name);
  if (modules.has(name)) return modules.get(name).exports;
  const file = __dirname + name.slice(1);
  const module = { exports: {} };
  modules.set(name, module);
  const run = compile(file, readFileSync(`${file}.cache`)).runInThisContext();
  run(module.exports, load, module, file, __dirname, requireLazily);
  return module.exports;
}

/** Stands in for `createRequire(import.meta.url)`, by which the source puts off loading a large package. */
function requireLazily(name) {
  const chunk = `./vendor-${name.replace(/\W+/g, '-')}.js`;
  return load(existsSync(__dirname + chunk.slice(1)) ? chunk : name);
}

module.exports = { compile, load };

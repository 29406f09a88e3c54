// Loads the bundle's chunks with V8's code cache, which spares each command the time to compile them.
// A cache made by another version of Node is refused by V8, and the chunk is compiled as usual.
const { existsSync, readFileSync } = require('node:fs');
const { Script } = require('node:vm');

/** Where chunks and outside packages come from. The single executable puts its own in. */
const source = {
  folder: __dirname,
  isEmbedded: false,
  has: (name) => existsSync(`${__dirname}/${name}`),
  read: (name, encoding) => readFileSync(`${__dirname}/${name}`, encoding),
  require,
};

/** Marked by the bundler: the chunk takes only named members of this module. */
const NAMED_ONLY = 'named:';

const modules = new Map();

/**
 * Node 20's optimizing compiler inlines so much that it takes half the processor time of a state run. Later V8s have
 * other settings. These are V8's default, and the limit for a process that ends soon.
 */
const MOST_INLINED = { usual: 920, tuned: 100 };
const SHORT_LIVED = ['salt-call.js', 'job.js', 'salt-ssh-agent.js'];
/** A call that loads less code than this renders nothing, and is over before the optimizer starts. */
const RENDERING_CHARACTERS = 500_000;
let loadedCharacters = 0;
let isTuned = false;

function tuneV8(isOn) {
  require('node:v8').setFlagsFromString(
    `--max-inlined-bytecode-size-cumulative=${MOST_INLINED[isOn ? 'tuned' : 'usual']}`,
  );
  isTuned = isOn;
}

function wantsTuning() {
  const isShortLived = SHORT_LIVED.some((name) => modules.has(name));
  return isShortLived && loadedCharacters > RENDERING_CHARACTERS && process.versions.v8.startsWith('11.3.');
}

/** V8 takes a code cache, ours or Node's own, only under the flags that it was made with. */
function underDefaultFlags(work) {
  if (isTuned) tuneV8(false);
  try {
    return work();
  } finally {
    if (wantsTuning()) tuneV8(true);
  }
}

function compile(file, code, cachedData) {
  const wrapped = `(function (exports, require, module, __filename, __dirname, requireLazily) {${code}\n})`;
  return new Script(wrapped, { filename: file, cachedData });
}

/** Each of Node's modules takes milliseconds to load, and most calls never touch what their chunks import. */
function onFirstUse(name) {
  const member = (_target, key, holder) =>
    Object.defineProperty(holder, key, { value: underDefaultFlags(() => require(name)[key]) })[key];
  return Object.create(new Proxy({}, { get: member }));
}

function load(specifier) {
  if (specifier.startsWith(NAMED_ONLY)) return onFirstUse(specifier.slice(NAMED_ONLY.length));
  if (specifier === 'bundle:source') return source;
  if (!specifier.startsWith('./')) return underDefaultFlags(() => source.require(specifier));
  const name = specifier.slice(2);
  if (modules.has(name)) return modules.get(name).exports;
  const file = `${source.folder}/${name}`;
  const module = { exports: {} };
  modules.set(name, module);
  const code = source.read(name, 'utf8');
  loadedCharacters += code.length;
  const run = underDefaultFlags(() => compile(file, code, source.read(`${name}.cache`))).runInThisContext();
  run(module.exports, load, module, file, source.folder, requireLazily);
  return module.exports;
}

/** Stands in for `createRequire(import.meta.url)`, by which the source puts off loading a large package. */
function requireLazily(name) {
  const chunk = `vendor-${name.replace(/\W+/g, '-')}.js`;
  return load(source.has(chunk) ? `./${chunk}` : name);
}

module.exports = { compile, load, source };

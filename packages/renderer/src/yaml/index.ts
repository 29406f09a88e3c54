export { parseArgument, parseArguments, type ParsedArguments, takeKeywords } from './arguments.js';
export { dumpJson, type JsonOptions } from './dump-json.js';
export { compareText, sortedEntries } from './key-order.js';
export { loadJson } from './load-json.js';
export { loadYaml } from './load.js';
export { locateInYaml } from './locate.js';
export { dumpPython } from './dump-python.js';
export { dumpYaml, type YamlOptions } from './dump-yaml.js';
export { resolvePlain } from './scalars.js';

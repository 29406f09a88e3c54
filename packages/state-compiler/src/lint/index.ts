export { beyondBaseline, writeBaseline } from './baseline.js';
export { FORMATS } from './formats.js';
export { lintProject } from './lint.js';
export { isSilenced } from './findings.js';
export { linesOf, withoutJinjaComments } from './notes.js';

export { printDiff, problemText } from './print.js';
export { diffRevisions } from './run.js';
export { SELECTION_FLAGS } from './selection.js';

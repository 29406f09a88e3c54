export { checkOutputter, formatOutput } from './format.js';
export { type Printable, printOutput, printOutputs } from './print.js';
export { LiveView, type Standing } from './live.js';
export { failureOf, followRun } from './standings.js';

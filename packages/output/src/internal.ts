export { checkOutputter, formatOutput } from './format.js';
export { type Color, type Paint, painterFor } from './colors.js';
export { type Printable, printOutput, printOutputs, wantsColor } from './print.js';
export { LiveView, type Standing } from './live.js';
export { failureOf, followRun } from './standings.js';

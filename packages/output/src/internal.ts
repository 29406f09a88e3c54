export { checkOutputter, formatOutput } from './format.js';
export { type Color, type Paint, painterFor } from './colors.js';
export { printOutput, wantsColor } from './print.js';
export { LiveView, type Standing } from './live.js';
export { failureOf, followRun } from './standings.js';

export { checkOutputter, formatOutput } from './format.js';
export { type Color, type Paint, painterFor } from './colors.js';
export { printOutput, wantsColor } from './print.js';

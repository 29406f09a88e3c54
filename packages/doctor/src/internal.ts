export { examine, PARTS } from './examine.js';
export { formatReport } from './text.js';

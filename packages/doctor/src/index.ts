export { examine, type ExamineOptions } from './examine.js';
export type { Finding, Kind, Place, Report, Status } from './report.js';

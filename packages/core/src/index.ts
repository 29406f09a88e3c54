export { type Diagnostic, SaltError, type Source, type Span } from './diagnostics.js';
export { formatDiagnostic } from './diagnostic-text.js';
export type { Plain } from './plain.js';

import { p } from '../../params.js';
import { defineSpecs } from '../../spec.js';

const params = { message: p.any('What to write.') };

export default defineSpecs('log', {
  debug: { doc: 'Write to the log at debug level.', params, light: true },
  info: { doc: 'Write to the log at info level.', params, light: true },
  warning: { doc: 'Write to the log at warning level.', params, light: true },
  error: { doc: 'Write to the log at error level.', params, light: true },
  exception: { doc: 'The same as `log.error`.', params, light: true },
  critical: { doc: 'Write to the log at critical level.', params, light: true },
});

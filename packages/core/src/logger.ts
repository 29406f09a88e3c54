import { knownSecrets } from './secrets.js';

export type LogLevel = 'critical' | 'error' | 'warning' | 'info' | 'debug' | 'trace';

export type Logger = Readonly<Record<LogLevel, (message: string) => void>>;

/** A logger that hands every record to `write`, with secrets masked. */
export function loggerFrom(write: (level: LogLevel, message: string) => void): Logger {
  const at = (level: LogLevel) => (message: string) => write(level, knownSecrets.maskText(message));
  return {
    critical: at('critical'),
    error: at('error'),
    warning: at('warning'),
    info: at('info'),
    debug: at('debug'),
    trace: at('trace'),
  };
}

import { appendFileSync, mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import { type Logger, loggerFrom, type LogLevel, messageOf, printable } from '@salt-ts/core/internal';
import type { Config } from './config.js';

/** From the most talkative. */
export const LOG_LEVEL_NAMES = [
  'all',
  'garbage',
  'trace',
  'debug',
  'profile',
  'info',
  'warn',
  'warning',
  'error',
  'critical',
  'quiet',
] as const;

/** Logs to standard error and to `log_file`, each at its own level. */
export function openLog(config: Config): Logger {
  const rankOf = (key: string): number => LOG_LEVEL_NAMES.indexOf(config.choice(key, LOG_LEVEL_NAMES));
  const consoleRank = rankOf('log_level');
  const fileRank = config.optionalText('log_level_logfile') === undefined ? consoleRank : rankOf('log_level_logfile');
  const writeToFile = fileWriter(config);
  return loggerFrom((level: LogLevel, message: string) => {
    const rank = LOG_LEVEL_NAMES.indexOf(level);
    if (rank < consoleRank && rank < fileRank) return;
    const label = `[${level.toUpperCase().padEnd(8)}]`;
    // Further lines are indented, so that no text can pass for a record of its own.
    const text = printable(message).replaceAll('\n', '\n    ');
    if (rank >= consoleRank) process.stderr.write(`${label} ${text}\n`);
    if (rank >= fileRank) writeToFile(`${timestamp()} ${label}[${process.pid}] ${text}\n`);
  });
}

/** Opens the file for each record, so that rotation needs no signal. */
function fileWriter(config: Config): (record: string) => void {
  const path = config.optionalText('log_file');
  let complained = false;
  return (record) => {
    if (path === undefined) return;
    try {
      if (path.includes('://')) throw new Error('logging to syslog is not supported; give log_file a path');
      mkdirSync(dirname(path), { recursive: true, mode: 0o755 });
      appendFileSync(path, record, { mode: 0o640 });
    } catch (error) {
      if (!complained) process.stderr.write(`[WARNING ] cannot write the log ${path}: ${messageOf(error)}\n`);
      complained = true;
    }
  };
}

function timestamp(): string {
  const now = new Date();
  const local = new Date(now.getTime() - now.getTimezoneOffset() * 60_000);
  return local.toISOString().slice(0, -1).replace('T', ' ').replace('.', ',');
}

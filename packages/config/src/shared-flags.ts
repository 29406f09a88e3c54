import type { FlagTable } from './flags.js';
import { LOG_LEVEL_NAMES } from './log.js';

/** The config folder and logging: every command has these. */
export const COMMON_FLAGS = {
  configDir: { names: ['-c', '--config-dir'], type: 'text', doc: 'The config folder. Default: /etc/salt.' },
  logLevel: {
    names: ['-l', '--log-level'],
    type: 'text',
    sets: 'log_level',
    choices: LOG_LEVEL_NAMES,
    doc: 'How much to log on standard error.',
  },
  logFile: { names: ['--log-file'], type: 'text', sets: 'log_file', doc: 'The log file.' },
  logFileLevel: {
    names: ['--log-file-level'],
    type: 'text',
    sets: 'log_level_logfile',
    choices: LOG_LEVEL_NAMES,
    doc: 'How much to log in the file.',
  },
} as const satisfies FlagTable;

export const DAEMON_FLAGS = {
  daemon: { names: ['-d', '--daemon'], type: 'switch', sets: 'daemon', doc: 'Go to the background once started.' },
  user: { names: ['-u', '--user'], type: 'text', sets: 'user', doc: 'The user to run as.' },
  pidFile: { names: ['--pid-file'], type: 'text', sets: 'pidfile', doc: 'Where to write the process id.' },
} as const satisfies FlagTable;

export const OUTPUT_FLAGS = {
  output: { names: ['--out', '--output'], type: 'text', sets: 'output', doc: 'The outputter, such as json or yaml.' },
  outputIndent: {
    names: ['--out-indent', '--output-indent'],
    type: 'number',
    sets: 'output_indent',
    doc: 'Spaces of indentation. Negative means one line.',
  },
  outputFile: {
    names: ['--out-file', '--output-file'],
    type: 'text',
    sets: 'output_file',
    doc: 'Write the output to this file.',
  },
  outputFileAppend: {
    names: ['--out-file-append', '--output-file-append'],
    type: 'switch',
    sets: 'output_file_append',
    doc: 'Add to the output file rather than replace it.',
  },
  noColor: { names: ['--no-color', '--no-colour'], type: 'switch', sets: 'no_color', doc: 'Use no colour.' },
  forceColor: {
    names: ['--force-color', '--force-colour'],
    type: 'switch',
    sets: 'force_color',
    doc: 'Use colour, also in a pipe.',
  },
  stateOutput: {
    names: ['--state-output', '--state_output'],
    type: 'text',
    sets: 'state_output',
    doc: 'full, terse, mixed, changes or filter, each also with _id.',
  },
  stateVerbose: {
    names: ['--state-verbose', '--state_verbose'],
    type: 'boolean',
    sets: 'state_verbose',
    doc: 'False hides the states that changed nothing.',
  },
  outputDiff: {
    names: ['--output-diff'],
    type: 'switch',
    sets: 'state_output_diff',
    doc: 'Show only the states that changed.',
  },
} as const satisfies FlagTable;

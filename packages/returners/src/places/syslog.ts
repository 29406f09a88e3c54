import type { Config } from '@salt-ts/config/internal';
import { dict } from '@salt-ts/core/internal';
import { runProgram } from '@salt-ts/modules/internal';
import { jsonLines, type Returner, type Sender } from '../returner.js';

const constants = (names: string): string[] => names.split(' ').map((name) => `LOG_${name}`);
const LEVELS = constants('EMERG ALERT CRIT ERR WARNING NOTICE INFO DEBUG');
const FACILITIES = constants(
  'KERN USER MAIL DAEMON AUTH AUTHPRIV LPR NEWS UUCP CRON FTP SYSLOG LOCAL0 LOCAL1 LOCAL2 LOCAL3 LOCAL4 LOCAL5 LOCAL6 LOCAL7',
);
const OPTIONS = constants('PID PERROR CONS NDELAY ODELAY NOWAIT');
const LONGEST_TAG = 32;
const LONGEST_MESSAGE = 128 * 1024;

/** Node has no Unix datagram sockets, so util-linux's `logger` does the sending. */
const log: Sender = {
  defaults: dict({ level: 'LOG_INFO', facility: 'LOG_USER', tag: 'salt-minion', socket: '/dev/log' }),
  oneAtATime: true,
  async send(records, { settings }) {
    const stdin = jsonLines(records);
    const { code, stderr } = await runProgram(['logger', ...loggerFlags(settings)], { stdin, timeout: 20 });
    if (code !== 0) throw new Error(String(stderr).trim() || `logger exited with ${code}`);
    if (settings.texts('options').includes('LOG_PERROR')) process.stderr.write(`${settings.text('tag')}: ${stdin}`);
  },
};

function loggerFlags(settings: Config): string[] {
  const priority = [settings.choice('facility', FACILITIES), settings.choice('level', LEVELS)];
  const options = settings.texts('options');
  if (!options.every((option) => OPTIONS.includes(option)))
    throw settings.invalid('options', `may hold only ${OPTIONS.join(', ')}`);
  if (settings.text('tag').length > LONGEST_TAG)
    throw settings.invalid('tag', `must have at most ${LONGEST_TAG} characters`);
  return [
    `--socket=${settings.text('socket')}`,
    '--socket-errors=on',
    `--size=${LONGEST_MESSAGE}`,
    `--priority=${priority.map((name) => name.slice('LOG_'.length).toLowerCase()).join('.')}`,
    `--tag=${settings.text('tag')}`,
    ...(options.includes('LOG_PID') ? [`--id=${process.pid}`] : []),
  ];
}

export default { results: log, events: log } satisfies Returner;

import { type Args, callFunction, implementFunctions, systemFunctionSpecs as specs } from '@salt-ts/catalog/internal';
import { SaltError } from '@salt-ts/core/internal';
import { hostname } from 'node:os';
import { findProgram, mustRun, runProgram } from '../host/run.js';
import { systemFiles } from '../host/system-files.js';
import { formatTime, offsetMinutes } from './clock.js';

export default implementFunctions(specs, {
  halt: () => run('halt'),
  poweroff: () => run('poweroff'),
  reboot: (_, { at_time = 'now' }) => run('shutdown', '-r', operand(at_time)),
  shutdown: (_, { at_time = 'now' }) => run('shutdown', '-h', operand(at_time)),
  init: (_, { runlevel }) => run('init', operand(runlevel)),
  get_system_time: (_, { utc_offset }) => formatTime('%I:%M:%S %p', new Date(), utc_offset),
  get_system_date: (_, { utc_offset }) => formatTime('%a %m/%d/%Y', new Date(), utc_offset),
  get_system_date_time: (_, { utc_offset }) => formatTime('%Y-%m-%d %H:%M:%S', new Date(), utc_offset),
  async set_system_date_time(_, args) {
    await run('date', '-u', '-s', `@${Math.floor(momentOf(args, new Date()).getTime() / 1000)}`);
    // A virtual machine may have no hardware clock to keep the time in.
    if (findProgram('hwclock')) await runProgram(['hwclock', '--systohc']);
    return true;
  },
  get_computer_name: () => hostname(),
  set_computer_name: (context, args) => callFunction(context, 'network.mod_hostname', [args.hostname]),
  get_computer_desc() {
    const setting = /^\s*PRETTY_HOSTNAME=(["']?)(.*)\1\s*$/m.exec(systemFiles.text('/etc/machine-info') ?? '');
    // With systemd's tool every host has a description, if only an empty one.
    return setting?.[2]?.replace(/\\(["\\])/g, '$1') ?? (findProgram('hostnamectl') ? '' : false);
  },
});

async function run(...argv: string[]): Promise<string> {
  return (await mustRun(argv)).trimEnd();
}

/** Not every `shutdown` and `init` takes `--`, so what would pass for a flag is refused. */
function operand(text: string): string {
  if (!text.startsWith('-')) return text;
  throw new SaltError('invalid-argument', `"${text}" cannot start with a dash`);
}

/** The moment that has the given fields, and otherwise those of `now`. */
export function momentOf(args: Partial<Args<typeof specs.set_system_date_time.params>>, now: Date): Date {
  const current = formatTime('%Y %m %d %H %M %S', now, args.utc_offset).split(' ');
  const given = [args.years, args.months, args.days, args.hours, args.minutes, args.seconds];
  const [year, month, day, ...time] = current.map((field, at) =>
    String(given[at] ?? field).padStart(field.length, '0'),
  );
  const text = `${year}-${month}-${day}T${time.join(':')}`;
  const asUtc = new Date(`${text}Z`);
  if (Number.isNaN(asUtc.getTime()) || !asUtc.toISOString().startsWith(text)) {
    throw new SaltError('invalid-argument', `there is no such time as ${text}`);
  }
  return args.utc_offset === undefined
    ? new Date(text)
    : new Date(asUtc.getTime() - offsetMinutes(args.utc_offset, now) * 60_000);
}

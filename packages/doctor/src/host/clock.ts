import { findProgram, runProgram } from '@salt-ts/config/internal';
import type { Findings, Where } from '../findings.js';

/** Past this, schedules and the times in logs mislead. */
export const MOST_SKEW_MS = 30_000;

const HELP = 'run a time service, such as systemd-timesyncd or chrony';

/** Asks the system, and no time server. */
export async function checkClock(findings: Findings, timeoutMs: number): Promise<void> {
  const argv = ['timedatectl', 'show', '--property=NTPSynchronized', '--value'];
  const ran = findProgram('timedatectl') && (await runProgram(argv, { timeout: timeoutMs / 1000 }).catch(() => {}));
  const answer = ran ? ran.stdout.trim() : '';
  const note = { kind: 'clock', name: 'synchronised' } as const;
  if (answer === 'yes') findings.add('works', { ...note, message: 'a time service keeps it' });
  else if (answer === 'no') findings.add('warning', { ...note, message: 'no time service keeps it', help: HELP });
  else findings.add('unchecked', { ...note, message: 'there is no timedatectl that can tell' });
}

/** The master read its clock at some moment between `asked` and `answered`. */
export function compareClocks(
  findings: Findings,
  name: string,
  { asked, theirs, answered }: Readonly<Record<'asked' | 'theirs' | 'answered', number>>,
  where: Where,
): void {
  const skew = Math.max(0, asked - theirs) + Math.min(0, answered - theirs);
  const message = `this machine is ${Math.round(Math.abs(skew) / 1000)} s ${skew > 0 ? 'ahead of' : 'behind'} the master`;
  if (Math.abs(skew) > MOST_SKEW_MS) findings.add('warning', { kind: 'clock', name, message, help: HELP }, where);
  else findings.add('works', { kind: 'clock', name, message: "it agrees with the master's" }, where);
}

import { existsSync, lstatSync, readlinkSync, renameSync, symlinkSync } from 'node:fs';
import { SaltError } from '@salt-ts/core/internal';
import { temporaryName } from '../host/atomic-write.js';
import { readLines, writeLines } from '../host/line-file.js';
import { findProgram, mustRun, runProgram } from '../host/run.js';
import { systemFiles } from '../host/system-files.js';

const LOCALTIME = '/etc/localtime';
const ZONES = '/usr/share/zoneinfo';

function zoneData(zone: string): Buffer | undefined {
  return /^\w[\w+-]*(\/[\w+-]+)*$/.test(zone) ? systemFiles.bytes(`${ZONES}/${zone}`) : undefined;
}

function hasTimedatectl(): boolean {
  return existsSync('/run/systemd/system') && findProgram('timedatectl') !== undefined;
}

/** localtime(5): the link's target names the zone, and with no file it is UTC. */
export function currentZone(): string {
  const stats = lstatSync(LOCALTIME, { throwIfNoEntry: false });
  const linked = stats?.isSymbolicLink() ? /zoneinfo\/+(?:posix\/)?(.+)/.exec(readlinkSync(LOCALTIME))?.[1] : undefined;
  return linked ?? (systemFiles.text('/etc/timezone') || 'UTC');
}

/** Two names of one zone, such as UTC and Etc/UTC, count as the same. */
export function isCurrentZone(zone: string): boolean {
  const current = systemFiles.bytes(LOCALTIME);
  const wanted = zoneData(zone);
  return current && wanted ? current.equals(wanted) : currentZone() === zone;
}

export async function setZone(zone: string): Promise<void> {
  if (zoneData(zone)?.toString('latin1', 0, 4) !== 'TZif') {
    throw new SaltError('unknown-zone', `${ZONES} has no time zone "${zone}"`, {
      help: existsSync(ZONES) ? undefined : 'install tzdata',
    });
  }
  // This tells the running services. It fails in some containers, where the link is all that matters.
  if (hasTimedatectl()) await runProgram(['timedatectl', '--no-ask-password', 'set-timezone', zone]);
  const draft = temporaryName('/etc');
  symlinkSync(`${ZONES}/${zone}`, draft);
  renameSync(draft, LOCALTIME);
  if (existsSync('/etc/timezone')) await writeLines('/etc/timezone', [zone]);
}

/** adjtime_config(5): the third line says UTC or LOCAL. */
export function clockKeepsUtc(): boolean {
  return readLines('/etc/adjtime')[2]?.trim() !== 'LOCAL';
}

export async function setClock(utc: boolean): Promise<void> {
  if (hasTimedatectl())
    return void (await mustRun(['timedatectl', '--no-ask-password', 'set-local-rtc', String(!utc)]));
  const [drift = '0.0 0 0.0', calibration = '0'] = readLines('/etc/adjtime');
  await writeLines('/etc/adjtime', [drift, calibration, utc ? 'UTC' : 'LOCAL']);
}

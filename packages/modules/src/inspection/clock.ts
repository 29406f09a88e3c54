import { SaltError, strftime } from '@salt-ts/core/internal';
import { systemFiles } from '../host/system-files.js';
import { zoneAbbreviation } from '../host/zone-name.js';

/** Minutes east of UTC: of a zone written as `+0530`, or of the local one at that moment. */
export function offsetMinutes(zone: string | undefined, moment: Date): number {
  if (zone === undefined) return -moment.getTimezoneOffset();
  // YAML reads `+0530` as the number 530.
  const [, sign, digits] = /^([+-]?)(\d{1,4})$/.exec(zone) ?? [];
  if (digits === undefined) throw new SaltError('invalid-argument', `"${zone}" is not an offset such as +0530`);
  return (sign === '-' ? -1 : 1) * (Math.floor(Number(digits) / 100) * 60 + (Number(digits) % 100));
}

export function formatTime(format: string, moment = new Date(), zone?: string): string {
  const offset = offsetMinutes(zone, moment);
  const zoned = format.replace(/%./g, (directive) => {
    if (directive === '%s') return String(Math.floor(moment.getTime() / 1000));
    if (directive === '%z') return (offset < 0 ? '-' : '+') + strftime('%H%M', new Date(Math.abs(offset) * 60_000));
    return directive === '%Z' ? zoneAbbreviation(systemFiles) : directive;
  });
  return strftime(zoned, new Date(moment.getTime() + offset * 60_000));
}

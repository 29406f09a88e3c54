import type { SystemFiles } from './system-files.js';

/** Such as `CET`. It is read from the rule at the end of the zone's file, since loading `Intl` takes 20 ms. */
export function zoneAbbreviation(files: SystemFiles): string {
  const zone = process.env['TZ']?.replace(/^:/, '');
  const path = zone === undefined ? '/etc/localtime' : zone.startsWith('/') ? zone : `/usr/share/zoneinfo/${zone}`;
  const rule = files.text(path)?.split('\n').at(-1) ?? zone ?? '';
  const [standard = 'UTC', summer = standard] = rule.split(',')[0]?.match(/(?<=<)[^>]+|[A-Za-z]{3,}/g) ?? [];
  const [, hours = '0', minutes = '0'] = /(?<=[A-Za-z>])([+-]?\d+)(?::(\d+))?/.exec(rule) ?? [];
  const standardOffset = Number(hours) * 60 + Number(minutes) * (hours.startsWith('-') ? -1 : 1);
  return summer === standard || new Date().getTimezoneOffset() === standardOffset ? standard : summer;
}

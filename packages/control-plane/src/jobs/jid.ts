const MONTHS = 'JanFebMarAprMayJunJulAugSepOctNovDec';

/** The time in UTC, as Python's `isoformat()` writes it. */
export function timestamp(): string {
  return new Date().toISOString().replace('Z', '000');
}

/** Such as `2025, Mar 09 14:05:59.123456`. */
export function startTime(jid: string): string {
  const month = (Number(jid.slice(4, 6)) - 1) * 3;
  return jid.replace(/^(....)..(..)(..)(..)(..)/, `$1, ${MONTHS.slice(month, month + 3)} $2 $3:$4:$5.`);
}

import { readFile, statfs } from 'node:fs/promises';
import { compileRegex, float, str } from '@salt-ts/core/internal';
import { asPercent, type Beacon, type BeaconEvent, percentOf } from '../beacon.js';

async function mountPoints(): Promise<Set<string>> {
  const lines = (await readFile('/proc/self/mounts', 'utf8')).trim().split('\n');
  const unescape = (text: string): string =>
    text.replace(/\\([0-7]{3})/g, (_all, code: string) => String.fromCharCode(Number.parseInt(code, 8)));
  return new Set(lines.map((line) => unescape(line.split(' ')[1] ?? '')));
}

/** Each setting is a mount point, or a regex for some, with the share in use from which it fires. */
const beacon: Beacon = (settings) => {
  const limits = [...settings].map(([mount, limit]) => ({
    pattern: compileRegex(str(mount)),
    limit: percentOf(limit),
  }));
  return {
    async poll() {
      const events: BeaconEvent[] = [];
      for (const mount of await mountPoints()) {
        const limit = Math.min(...limits.filter(({ pattern }) => pattern.fullmatch(mount)).map((one) => one.limit));
        const disk = limit === Infinity ? undefined : await statfs(mount).catch(() => undefined);
        const used = disk ? asPercent(disk.blocks - disk.bfree, disk.blocks - disk.bfree + disk.bavail) : -1;
        if (used >= limit) events.push({ diskusage: float(used), mount });
      }
      return events;
    },
  };
};

export default { beacon };

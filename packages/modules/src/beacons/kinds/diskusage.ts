import { statfs } from 'node:fs/promises';
import { compileRegex, float, str } from '@salt-ts/core/internal';
import { readMounts } from '../../inspection/mounts.js';
import { asPercent, type Beacon, type BeaconEvent, percentOf } from '../beacon.js';

/** Each setting is a mount point, or a regex for some, with the share in use from which it fires. */
const beacon: Beacon = (settings) => {
  const limits = [...settings].map(([mount, limit]) => ({
    pattern: compileRegex(str(mount)),
    limit: percentOf(limit),
  }));
  return {
    async poll() {
      const events: BeaconEvent[] = [];
      for (const mount of new Set(readMounts().map(({ mountpoint }) => mountpoint))) {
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

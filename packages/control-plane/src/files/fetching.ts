import { timerDelay } from '@salt-ts/config/internal';
import { messageOf } from '@salt-ts/core/internal';
import { fileBackend, MINIONFS, type Update } from '@salt-ts/fileserver/internal';
import type { Services } from '../services.js';

/** Keeps the remotes of the file server and of `git_pillar` up to date, each at its own pace. Returns the way to stop. */
export async function startFetching({ config, log }: Services): Promise<() => void> {
  const { opts } = config;
  const names = config.texts('fileserver_backend').filter((name) => !MINIONFS.has(name));
  const updates = names.flatMap((name) => fileBackend(name, opts, log).updates());
  if (config.flag('ext_pillar')) updates.push(...(await import('@salt-ts/pillar/internal')).pillarMirrors(opts, log));
  const keepFresh = (update: Update): NodeJS.Timeout => {
    let isRunning = false;
    const run = (): void => {
      if (isRunning) return;
      isRunning = true;
      void update
        .run()
        .catch((error: unknown) => log.error(messageOf(error)))
        .finally(() => (isRunning = false));
    };
    run();
    return setInterval(run, timerDelay(Math.max(1, update.seconds) * 1000));
  };
  const timers = updates.map(keepFresh);
  return () => timers.forEach(clearInterval);
}

import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { newJob } from '@salt-ts/catalog/internal';
import { loadConfig, openLog, runCommand } from '@salt-ts/config/internal';
import { dict, type Logger, messageOf } from '@salt-ts/core/internal';
import { syncTree } from '@salt-ts/modules/internal';
import { PUSHES, s, sessionOverPipes } from '@salt-ts/transport/internal';
import { type Order, runOrder } from '../jobs/order.js';
import { Minion } from '../minion.js';
import { remoteBackend } from '../remote/backend.js';

const RUN = s.record({ order: PUSHES.job, settings: s.dict });

/**
 * A sync that the operator asks for must find what has changed. One with arguments, such as another environment,
 * must also last, so it leaves a mark until one without.
 */
function isLeftToOperator({ fun, arg }: Order, mark: string): boolean {
  if (!String(fun).startsWith('saltutil.sync_')) return existsSync(mark);
  if (arg.length > 0) writeFileSync(mark, '');
  else rmSync(mark, { force: true });
  return true;
}

/** A job that needs nothing of the tree must run even when the file server fails. */
async function bringModules(minion: Minion, log: Logger): Promise<void> {
  try {
    await syncTree(await minion.context(newJob(''), ''), {});
  } catch (error) {
    log.warning(`the tree's modules are not synced: ${messageOf(error)}`);
  }
}

// What salt-ssh starts on a host: a minion for one job, whose master is at the other end of standard input and output.
runCommand(async () => {
  const root = process.argv.at(-1) ?? '';
  const configDir = join(root, 'etc');
  mkdirSync(configDir, { recursive: true, mode: 0o700 });
  process.stdout.write('@salt-ts ready\n');
  const session = sessionOverPipes(process.stdin, process.stdout);
  session.onRequest(async (name, body) => {
    const { order, settings } = RUN(body, name);
    const config = await loadConfig('minion', {
      configDir,
      overrides: new Map([...dict({ root_dir: root }), ...settings]),
    });
    const log = openLog(config);
    const minion = new Minion(config, log, remoteBackend(config, session.request, false));
    const isAutomatic = !isLeftToOperator(order, join(root, 'operator-syncs-v1'));
    if (isAutomatic && config.opts.get('autoload_dynamic_modules') !== false) await bringModules(minion, log);
    return runOrder(minion, order);
  });
  await new Promise((resolve) => session.onClose(resolve));
});

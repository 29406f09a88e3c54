import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { newJob } from '@salt-ts/catalog/internal';
import { loadConfig, openLog, runCommand } from '@salt-ts/config/internal';
import { dict } from '@salt-ts/core/internal';
import { syncTree } from '@salt-ts/modules/internal';
import { PUSHES, s, sessionOverPipes } from '@salt-ts/transport/internal';
import { runOrder } from '../jobs/order.js';
import { Minion } from '../minion.js';
import { remoteBackend } from '../remote/backend.js';

const RUN = s.record({ order: PUSHES.job, settings: s.dict });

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
    const minion = new Minion(config, openLog(config), remoteBackend(config, session.request, false));
    // A host keeps nothing that an operator could have synced before, so each job brings the tree's modules.
    if (config.opts.get('autoload_dynamic_modules') !== false) await syncTree(await minion.context(newJob(''), ''), {});
    return runOrder(minion, order);
  });
  await new Promise((resolve) => session.onClose(resolve));
});

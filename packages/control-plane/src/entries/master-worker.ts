import { Socket } from 'node:net';
import { type Data, type Dict, loggerFrom, SaltError } from '@salt-ts/core/internal';
import { compileMatcher } from '@salt-ts/targeting/internal';
import { LIMITS, s, Session, StreamLink } from '@salt-ts/transport/internal';
import { ORCHESTRATION } from '../orchestration/messages.js';
import { WORKER_TASKS } from '../worker-tasks.js';

const MASTER_PIPE = 3;

const session = new Session(new StreamLink(new Socket({ fd: MASTER_PIPE }), LIMITS.messageBytes));
const log = loggerFrom((level, message) => session.push('log', { level, message }));
const warnOnce = (message: string): void => session.push('log', { level: 'warning', message, once: true });
let opts: Dict = new Map();

session.onClose(() => process.exit());
session.onMessage((name, body) => (opts = s.dict(body, name)));
session.onRequest(async (name, body): Promise<Data> => {
  if (name === 'match') {
    const { expression, subjects, ...options } = WORKER_TASKS.match.body(body, name);
    return subjects.filter(compileMatcher(expression, options).matches).map(({ id }) => id);
  }
  const { callOnMaster, contextOnMaster, loadSyncedModules, renderPillar } = await import('../worker-calls.js');
  await loadSyncedModules(opts, log);
  if (name === 'pillar') return renderPillar(opts, log, WORKER_TASKS.pillar.body(body, name), warnOnce);
  if (name === 'call') return callOnMaster(opts, log, WORKER_TASKS.call.body(body, name));
  if (name === 'reactor') {
    const { renderReactor } = await import('../reactor/render.js');
    return renderReactor(contextOnMaster(opts, log), WORKER_TASKS.reactor.body(body, name));
  }
  if (name === 'orchestrate') {
    const { orchestrate } = await import('../orchestration/orchestrate.js');
    return orchestrate(contextOnMaster(opts, log), ORCHESTRATION.body(body, name), (step) =>
      session.push('progress', step),
    );
  }
  throw new SaltError('refused', `there is no task "${name}"`);
});

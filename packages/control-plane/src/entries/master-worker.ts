import { Socket } from 'node:net';
import { type Data, type Dict, loggerFrom, SaltError } from '@salt-ts/core/internal';
import { compileMatcher } from '@salt-ts/targeting/internal';
import { LIMITS, s, Session, StreamLink } from '@salt-ts/transport/internal';
import { WORKER_TASKS } from '../worker-tasks.js';

const MASTER_PIPE = 3;

const session = new Session(new StreamLink(new Socket({ fd: MASTER_PIPE }), LIMITS.messageBytes));
const log = loggerFrom((level, message) => session.push('log', { level, message }));
let opts: Dict = new Map();

session.onClose(() => process.exit());
session.onMessage((name, body) => (opts = s.dict(body, name)));
session.onRequest(async (name, body): Promise<Data> => {
  if (name === 'match') {
    const { expression, subjects, ...options } = WORKER_TASKS.match.body(body, name);
    return subjects.filter(compileMatcher(expression, options).matches).map(({ id }) => id);
  }
  const { callOnMaster, renderPillar } = await import('../worker-calls.js');
  if (name === 'pillar') return renderPillar(opts, log, WORKER_TASKS.pillar.body(body, name));
  if (name === 'call') return callOnMaster(opts, log, WORKER_TASKS.call.body(body, name));
  throw new SaltError('refused', `there is no task "${name}"`);
});

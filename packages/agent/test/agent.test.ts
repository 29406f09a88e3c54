import { loadConfig } from '@salt-ts/config/internal';
import { type Data, loggerFrom, toPlain } from '@salt-ts/core/internal';
import { ephemeralKeyPair, listen, type Session } from '@salt-ts/transport/internal';
import { expect, onTestFinished, test } from 'vitest';
import { sandbox } from '../../../test/support/sandbox.js';
import { soon } from '../../../test/support/soon.js';
import { Agent } from '../src/agent.js';
import { Spool } from '../src/jobs/spool.js';

/** An agent whose master is played by `answer`, on one connection as in a cluster. */
async function agentUnder(answer: (name: string, body: unknown, session: Session) => Data, surviving?: string) {
  const listener = await listen({
    transport: 'tcp',
    host: '127.0.0.1',
    port: 0,
    keyPair: ephemeralKeyPair(),
    onApplicant(applicant) {
      const session = applicant.accept(0);
      session.onRequest((name, body) => (name === 'pillar' ? {} : answer(name, toPlain(body), session)));
    },
  });
  const box = sandbox();
  const settings = { id: 'web1', master: '127.0.0.1', master_port: listener.port, transport: 'tcp', recon_default: 20 };
  box.configure('minion', 'web1', settings);
  const config = await loadConfig('minion', { configDir: box.path('web1/etc') });
  if (surviving) new Spool(box.path('spool')).mark(surviving, process.pid);
  const log = loggerFrom(() => {});
  const agent = new Agent(config, log, ['127.0.0.1'], box.path('spool'), async () => null);
  onTestFinished(async () => {
    await agent.stop();
    await listener.close();
  });
  return agent;
}

test.each(['grains.push', 'minion.ready'])('a minion that is cut off at %s dials again at once', async (step) => {
  let times = 0;
  const agent = await agentUnder((name, _body, session) => {
    if (name === step && ++times === 1) session.close();
    return null;
  });
  await soon(() => expect([times, agent.isConnected]).toEqual([2, true]));
});

test('a second copy of a job that the last daemon started is passed over', async () => {
  const [surviving, fresh] = ['1'.repeat(20), '2'.repeat(20)];
  const heard: string[] = [];
  await agentUnder((name, body, session) => {
    if (name.startsWith('job.')) heard.push(`${name} ${(body as { jid: string }).jid}`);
    const order = { fun: 'log.debug', arg: ['ran'], tgt: '*', tgt_type: 'glob', user: 'root', ret: '' };
    if (name === 'minion.ready') for (const jid of [surviving, fresh]) session.push('job', { jid, ...order });
    return name === 'job.ack' || null;
  }, surviving);
  await soon(() => expect(heard).toContain(`job.return ${fresh}`));
  expect(heard).toEqual([`job.ack ${fresh}`, `job.return ${fresh}`]);
});

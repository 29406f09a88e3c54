import { once } from 'node:events';
import fs from 'node:fs';
import net from 'node:net';
import { MasterClient, socketAddress } from '@salt-ts/client/internal';
import { loadConfig } from '@salt-ts/config/internal';
import { type Data, loggerFrom, toPlain, toValue } from '@salt-ts/core/internal';
import {
  dial,
  type DialOptions,
  ephemeralKeyPair,
  type JobOrder,
  type KeyPair,
  LIMITS,
  PUSHES,
  Session,
  StreamLink,
} from '@salt-ts/transport/internal';
import { onTestFinished } from 'vitest';
import { freePorts, sandbox } from '../../../test/support/sandbox.js';
import { KeyStore } from '../src/keys/key-store.js';
import { startMaster } from '../src/start-master.js';

/** A master in this process, for the current test, with real sockets for minions that the test plays. */
export async function testMaster(
  settings: Record<string, unknown> = {},
  files: Record<string, string | Uint8Array> = {},
) {
  const box = sandbox(files);
  const [publish_port = 0, ret_port = 0] = await freePorts(2);
  box.configure('master', 'master', { auto_accept: true, transport: 'tcp', publish_port, ret_port, ...settings });
  const config = await loadConfig('master', { configDir: box.path('master/etc') });
  const logged: string[] = [];
  const log = loggerFrom((_level, message) => logged.push(message));
  let service = await startMaster(config, log);
  onTestFinished(() => service.stop());
  const pairs = new Map<string, KeyPair>();

  async function connect(id: string, options: Partial<DialOptions> = {}) {
    const keyPair = pairs.get(id) ?? ephemeralKeyPair();
    pairs.set(id, keyPair);
    const transport = config.text('transport');
    const session = await dial({
      host: '127.0.0.1',
      port: ret_port,
      transport,
      id,
      keyPair,
      verifyMaster() {},
      ...options,
    });
    onTestFinished(() => session.close());
    return Object.assign(session, {
      ask: async (name: string, body: Data = {}) => toPlain(await session.request(name, body)),
    });
  }

  /** Both sessions of a minion. */
  async function minion(id: string, grains?: Data) {
    const requests = await connect(id);
    if (grains) await requests.ask('grains.push', { grains });
    const pushes = await connect(id, { port: publish_port });
    const jobs: JobOrder[] = [];
    pushes.onMessage((name, body) => jobs.push(PUSHES.job(body, name)));
    return {
      ask: requests.ask,
      jobs,
      pushes,
      answer: (jid: string | undefined, value: Data) =>
        requests.ask('job.return', { jid, return: value, retcode: 0, success: true }),
      leave: () => [requests.close(), pushes.close()],
    };
  }

  /** A session on the operators' socket that has not said hello. */
  async function bareSession() {
    const socket = net.connect(socketAddress(config.text('sock_dir')));
    await once(socket, 'connect');
    const session = new Session(new StreamLink(socket, LIMITS.messageBytes));
    onTestFinished(() => session.close());
    return { socket, session };
  }

  const operator = () => MasterClient.connect(config.text('sock_dir'));
  return {
    box,
    config,
    logged,
    connect,
    minion,
    bareSession,
    operator,
    keys: new KeyStore(config.text('pki_dir')),
    modeOf: (path: string) => (fs.statSync(box.path(`master/${path}`)).mode & 0o777).toString(8),
    /** Publishes a ping. `outcomes` resolves to each minion's status. */
    async publish(tgt: string, more: object = {}) {
      const job = await (await operator()).run({ tgt, tgt_type: 'compound', fun: 'test.ping', arg: [], ...more });
      const collect = async () => {
        const statuses: Record<string, string> = {};
        for await (const { id, status } of job.outcomes) statuses[id] = status;
        return statuses;
      };
      return { ...job, outcomes: collect };
    },
    async runner(fun: string, ...arg: Data[]) {
      return toPlain((await (await operator()).callRunner({ fun, arg: arg.map(toValue) }, () => {})).return);
    },
    async restart() {
      await service.stop();
      service = await startMaster(config, log);
    },
  };
}

// oxlint-disable typescript/no-explicit-any -- what comes off the wire has no type, and the tests check it
import { createPrivateKey, randomBytes } from 'node:crypto';
import { once } from 'node:events';
import net from 'node:net';
import { onTestFinished } from 'vitest';
import {
  bytesOf,
  frame,
  FrameReader,
  generateSaltKeyPems,
  rsaDecrypt,
  SaltCipher,
  signX931,
  unpack,
} from '../../packages/salt-protocol/src/internal.js';

export type Job = Map<string, any>;

const ALGORITHMS = { enc_algo: 'OAEP-SHA1', sig_algo: 'PKCS1v15-SHA1' } as const;

/** A connection in Salt's tcp transport, for the current test. */
export function dialSalt(port: number, onBody: (body: any) => void) {
  const reader = new FrameReader(2 ** 26);
  const socket = net.connect(port, '127.0.0.1').on('error', () => {});
  socket.on('data', (chunk) => reader.take(chunk).forEach(({ body }) => onBody(body)));
  onTestFinished(() => void socket.destroy());
  return socket;
}

/** Speaks Salt's protocol one message at a time, so that a test can send what Salt's own minion never would. */
export class ScriptedSaltMinion {
  fleetCipher = new SaltCipher();
  cipher = new SaltCipher();
  /** What has come down the publish port, still encrypted. */
  readonly publications: Buffer[] = [];

  constructor(
    readonly id: string,
    readonly ports: number[],
    readonly pems: { privatePem: string; publicPem: string },
  ) {}

  static async create(id: string, ports: number[]) {
    return new ScriptedSaltMinion(id, ports, await generateSaltKeyPems());
  }

  /** The answer, or 'closed'. */
  async send(envelope: any): Promise<any> {
    const socket = dialSalt(this.ports[1]!, (body) => socket.emit('answer', body));
    socket.on('close', () => socket.emit('answer', 'closed')).write(frame(envelope, { mid: 1 }));
    const answer = await new Promise((resolve) => socket.once('answer', resolve));
    socket.destroy();
    return answer;
  }

  /** 'accepted', or the `ret` of the refusal. */
  async signIn(version = 3, id = this.id) {
    const load = { cmd: '_auth', id, pub: this.pems.publicPem, nonce: 'n'.repeat(32), ...ALGORITHMS };
    const answer = await this.send({ enc: 'clear', version, load });
    if (typeof answer === 'string') return answer;
    const reply: any = unpack(bytesOf(answer.get('load'), 'load'));
    if (reply.has('ret')) return reply.get('ret');
    const key = (name: string) =>
      rsaDecrypt(createPrivateKey(this.pems.privatePem), reply.get(name), ALGORITHMS.enc_algo).toString();
    [this.fleetCipher, this.cipher] = [new SaltCipher(key('aes')), new SaltCipher(key('session'))];
    return 'accepted';
  }

  envelope(cmd: string, fields: object = {}, nonce = randomBytes(16).toString('hex')) {
    const tok = signX931(createPrivateKey(this.pems.privatePem), 'salt');
    const load = this.cipher.seal({ cmd, id: this.id, nonce, ts: Math.floor(Date.now() / 1000), tok, ...fields });
    return { enc: 'aes', version: 3, id: this.id, ...ALGORITHMS, load };
  }

  async ask(cmd: string, fields: object = {}): Promise<any> {
    const nonce = randomBytes(16).toString('hex');
    const answer = await this.send(this.envelope(cmd, fields, nonce));
    return typeof answer === 'string' ? answer : this.cipher.open(answer, nonce);
  }

  read(publication: Buffer): Job {
    return this.fleetCipher.open((unpack(publication) as any).get('load')) as any;
  }

  /** Resolves with the first publication. Each that `answer` gives a value for is returned. */
  async subscribe(answer: (job: Job) => unknown = () => undefined) {
    const socket = dialSalt(this.ports[0]!, (publication) => {
      this.publications.push(publication);
      socket.emit('publication');
      const job = this.read(publication);
      const value = answer(job);
      const result = { jid: job.get('jid'), fun: job.get('fun'), metadata: job.get('metadata'), retcode: 0 };
      if (value !== undefined) void this.ask('_return', { ...result, return: value });
    });
    socket.write(frame(this.fleetCipher.seal({ id: this.id })));
    await once(socket, 'publication');
    return socket;
  }
}

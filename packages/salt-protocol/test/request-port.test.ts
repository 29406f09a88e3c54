import { generateKeyPairSync } from 'node:crypto';
import { type Data, loggerFrom } from '@salt-ts/core/internal';
import { expect, onTestFinished, test, vi } from 'vitest';
import { pack, rsaPublicPem, signX931, unpack } from '../src/internal.js';
import { Connection } from '../src/master/connection.js';
import { Keyring } from '../src/master/keyring.js';
import { RequestPort } from '../src/master/request-port.js';

class Line extends Connection {
  isOpen = true;
  constructor(readonly address: string) {
    super();
  }
  limit() {}
  async publish() {}
  close(reason: string) {
    this.isOpen = false;
    this.onClose(reason);
  }
}

test('only a connection that has proved a key stays open, whatever its address has proved', async () => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  onTestFinished(() => void vi.useRealTimers());
  const { publicKey, privateKey } = generateKeyPairSync('rsa', { modulusLength: 2048 });
  const [keyring, pem] = [new Keyring(0), rsaPublicPem(publicKey)];
  const host = { log: loggerFrom(() => {}), acceptedKey: () => pem };
  const port = new RequestPort({ host, keyring, requestTtl: 0, obey: async () => true } as never);
  const open = (address: string) => {
    const line = new Line(address);
    port.take(line);
    return line;
  };

  const [minion, earlier, stranger] = [open('192.0.2.1'), open('192.0.2.1'), open('192.0.2.2')];
  const request = { cmd: '_file_envs', id: 'web', nonce: 'n'.repeat(32), ts: 1, tok: signX931(privateKey, 'salt') };
  const load = keyring.begin('web', pem)!.cipher.seal(request);
  const envelope = { enc: 'aes', version: 3, id: 'web', enc_algo: 'OAEP-SHA1', sig_algo: 'PKCS1v15-SHA1', load };
  await new Promise<Data>((resolve) => minion.onRequest(unpack(pack(envelope)), async (reply) => resolve(reply)));
  const lines = [minion, earlier, open('192.0.2.1'), stranger];

  vi.advanceTimersByTime(61_000);
  expect(lines.map(({ isOpen }) => isOpen)).toEqual([true, true, true, false]);
  vi.advanceTimersByTime(600_000);
  expect(lines.map(({ isOpen }) => isOpen)).toEqual([true, false, false, false]);
});

import { generateKeyPairSync } from 'node:crypto';
import { Config } from '@salt-ts/config/internal';
import { type Dict, toValue } from '@salt-ts/core/internal';
import { expect, onTestFinished, test } from 'vitest';
import { soon } from '../../../test/support/soon.js';
import { pack, rsaSign, SaltCipher, unpack } from '../src/internal.js';
import type { LineEvents } from '../src/minion/line.js';
import { orderOf } from '../src/minion/orders.js';
import { subscribe } from '../src/minion/subscription.js';

const [master, stranger] = [1, 2].map(() => generateKeyPairSync('rsa', { modulusLength: 1024 }));

test("only the master's own publications pass, once each and in order, across a change of keys", async () => {
  const [first, second] = [new SaltCipher(), new SaltCipher()];
  const [jids, errors]: [unknown[], string[]] = [[], []];
  const closing = new AbortController();
  onTestFinished(() => closing.abort());
  const channel = {
    applicant: { id: 'web', settings: { requestMs: 60_000 }, log: { error: (text: string) => errors.push(text) } },
    admission: { masterKey: master!.publicKey, fleet: first },
    renew: async () => (channel.admission = { ...channel.admission, fleet: second }),
  };
  const publication = (jid: string, serial: number, cipher: SaltCipher, signer?: typeof master) => {
    const load = cipher.seal({ jid, serial });
    return unpack(pack({ load, sig: signer && rsaSign(signer.privateKey, load, 'PKCS1v15-SHA1') }));
  };
  const sent = [
    publication('one', 5, first, master),
    publication('replayed', 5, first, master),
    publication('forged', 6, first, stranger),
    publication('unsigned', 7, first),
    publication('two', 1, second, master),
    publication('three', 2, second, master),
  ];
  const dialer = {
    publications(_address: unknown, { onConnect, onMessage }: LineEvents) {
      onConnect();
      sent.forEach(onMessage);
      return { close() {} };
    },
  };
  await subscribe({ dialer, channel, port: { closed: closing.signal } } as never, (load) => jids.push(load.get('jid')));
  await soon(() => expect(jids).toEqual(['one', 'two', 'three']));
  expect(errors).toEqual([expect.stringContaining("not the master's"), expect.stringContaining('not signed')]);
});

const order = (fields: object) =>
  orderOf(
    toValue({ jid: '20260101000000000000', fun: 'state.apply', arg: [], tgt: '*', ...fields }) as Dict,
    new Config(new Map([['id', 'web']])),
  );

test('a job for other ids is dropped, and one by grains is left to the agent', () => {
  expect(order({ tgt: 'db*' })).toBeUndefined();
  expect(order({ tgt: ['db', 'web'], tgt_type: 'list' })).toMatchObject({ match: undefined });
  expect(order({ tgt: 'os|X', tgt_type: 'grain', delimiter: '|' })?.match).toMatchObject({ delimiter: '|' });
});

test('test=True as text is a keyword, and other text stays text', () => {
  expect(order({ arg: ['010', 'test=True'] })?.arg).toEqual(toValue(['010', { __kwarg__: true, test: true }]));
});

test('a job that asks for an executor does not run without it', () => {
  expect(order({ module_executors: ['direct_call'] })?.refusal).toBeUndefined();
  expect(order({ module_executors: ['sudo'] })?.refusal).toContain('"sudo"');
});

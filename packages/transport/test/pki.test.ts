import { createPrivateKey, createPublicKey, generateKeyPairSync } from 'node:crypto';
import fs from 'node:fs';
import { expect, test } from 'vitest';
import { folder } from '../../../test/support/folder.js';
import { endorse, ephemeralKeyPair, fingerprint, loadKeyPair, pinnedMaster, publicKeyPem } from '../src/internal.js';

const pkiDir = () => folder()();

test('racing starts get one pair, in PEM files that OpenSSL reads', async () => {
  const pki = pkiDir();
  const [first, second] = await Promise.all([loadKeyPair(pki, 'minion'), loadKeyPair(pki, 'minion')]);
  expect(second.publicKey).toEqual(first.publicKey);
  const derived = createPublicKey(fs.readFileSync(`${pki}/minion.pem`)).export({ type: 'spki', format: 'pem' });
  expect(fs.readFileSync(`${pki}/minion.pub`, 'utf8')).toBe(derived);
  expect(fs.readdirSync(pki)).toEqual(['minion.pem', 'minion.pub']);
});

test("Salt's RSA files stay, and ours go in native/", async () => {
  const pki = pkiDir();
  const rsa = generateKeyPairSync('rsa', {
    modulusLength: 1024,
    publicKeyEncoding: { type: 'spki', format: 'pem' },
    privateKeyEncoding: { type: 'pkcs1', format: 'pem' },
  });
  const files = { 'minion.pem': rsa.privateKey, 'minion.pub': rsa.publicKey, 'minion_master.pub': rsa.publicKey };
  for (const [name, pem] of Object.entries(files)) fs.writeFileSync(`${pki}/${name}`, pem);
  await loadKeyPair(pki, 'minion');
  const { publicKey } = ephemeralKeyPair();
  pinnedMaster(pki)(publicKey, endorse(createPrivateKey(rsa.privateKey), publicKey));
  for (const [name, pem] of Object.entries(files)) expect(fs.readFileSync(`${pki}/${name}`, 'utf8')).toBe(pem);
  expect(fs.readdirSync(`${pki}/native`)).toEqual(Object.keys(files));
});

test('a damaged private key is an error, not a new identity', async () => {
  const pki = pkiDir();
  fs.writeFileSync(`${pki}/master.pem`, '-----BEGIN PRIVATE KEY-----\nMC4C');
  await expect(loadKeyPair(pki, 'master')).rejects.toMatchObject({ code: 'bad-key' });
});

test('the first master seen is the only one trusted, and master_finger is checked before it is kept', () => {
  const pki = pkiDir();
  const [real, other] = [ephemeralKeyPair().publicKey, ephemeralKeyPair().publicKey];
  const verify = pinnedMaster(pki, fingerprint(publicKeyPem(real)));
  expect(() => verify(other)).toThrow('master_finger');
  verify(real);
  expect(() => pinnedMaster(pki)(other)).toThrow('minion_master.pub');
});

test('a fingerprint ignores line endings', () => {
  const pem = publicKeyPem(new Uint8Array(32));
  expect(fingerprint(pem.replaceAll('\n', '\r\n'))).toBe(fingerprint(pem));
  expect(fingerprint(pem)).toMatch(/^([0-9a-f]{2}:){31}[0-9a-f]{2}$/);
});

test("a minion that knows Salt's master takes a native key only on that master's word", () => {
  const [ours, other] = [1, 2].map(() => generateKeyPairSync('rsa', { modulusLength: 1024 }).privateKey);
  const [key, otherKey] = [ephemeralKeyPair().publicKey, ephemeralKeyPair().publicKey];
  const endorsement = endorse(ours!, key);
  const pinned = pkiDir();
  fs.writeFileSync(`${pinned}/minion_master.pub`, endorsement.pem.trim().replaceAll('\n', '\r\n'));
  for (const verify of [pinnedMaster(pinned), pinnedMaster(pkiDir(), fingerprint(endorsement.pem))]) {
    const refused = /RSA key in|not master_finger/;
    expect(() => verify(key)).toThrow(refused);
    expect(() => verify(key, endorse(other!, key))).toThrow(refused);
    expect(() => verify(key, { ...endorse(other!, key), pem: endorsement.pem })).toThrow(refused);
    expect(() => verify(otherKey, endorsement)).toThrow(refused);
    verify(key, endorsement);
  }
});

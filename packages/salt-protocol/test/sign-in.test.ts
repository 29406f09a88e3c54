import { generateKeyPairSync } from 'node:crypto';
import { Config } from '@salt-ts/config/internal';
import { type Dict, toValue } from '@salt-ts/core/internal';
import { expect, test } from 'vitest';
import { folder } from '../../../test/support/folder.js';
import { pack, rsaEncrypt, rsaPublicPem, rsaSign, SaltCipher, unpack } from '../src/internal.js';
import { settingsOf } from '../src/minion/settings.js';
import { signIn } from '../src/minion/sign-in.js';

const { privateKey, publicKey } = generateKeyPairSync('rsa', { modulusLength: 2048 });
const publicPem = rsaPublicPem(publicKey);

/** Signs in to a master that gives no session key. */
function signInToOldMaster(settings: object) {
  const at = folder();
  const config = new Config(toValue({ pki_dir: at(), hash_type: 'sha256', ...settings }) as Dict);
  const port = {
    async exchange({ load: { nonce } }: { load: { nonce: string } }) {
      const aes = rsaEncrypt(publicKey, new SaltCipher().key, 'OAEP-SHA1');
      const load = pack({ nonce, pub_key: publicPem, publish_port: 4505, aes });
      return unpack(pack({ load, sig: rsaSign(privateKey, load, 'PKCS1v15-SHA1') }));
    },
  };
  const applicant = {
    config,
    settings: settingsOf(config),
    id: 'web',
    host: 'old',
    keyPair: { privateKey, publicPem },
  };
  return signIn(port as never, applicant as never, 1000);
}

test('a master of version 2 is refused, unless the config takes that risk', async () => {
  await expect(signInToOldMaster({})).rejects.toMatchObject({ code: 'protocol-mismatch' });
  expect(await signInToOldMaster({ minimum_auth_version: 2 })).toMatchObject({ session: undefined });
});

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Config } from '@salt-ts/config/internal';
import { errorCode, messageOf } from '@salt-ts/core/internal';
import {
  loadRsaKeyPair,
  type MasterIdentity,
  parseRsaPrivateKey,
  type SaltServerOptions,
  SIGNINGS,
} from '@salt-ts/salt-protocol/internal';

/** Makes the master's RSA key, if it has none. */
export async function loadSaltOptions(config: Config): Promise<SaltServerOptions> {
  const signing = SIGNINGS.find((one) => one === config.text('publish_signing_algorithm'));
  if (!signing) throw config.invalid('publish_signing_algorithm', `must be ${SIGNINGS.join(' or ')}`);
  if (config.number('keysize') < 2048) throw config.invalid('keysize', 'must be at least 2048');
  const keyPair = await loadRsaKeyPair(config.text('pki_dir'), 'master', config.number('keysize'));
  return {
    master: { ...keyPair, publishPort: config.port('publish_port'), voucher: voucherOf(config) },
    signing,
    keyLifetime: config.number('publish_session'),
    requestTtl: config.number('request_server_ttl'),
  };
}

function voucherOf(config: Config): MasterIdentity['voucher'] {
  if (!config.flag('master_sign_pubkey')) return undefined;
  const isReadyMade = config.flag('master_use_pubkey_signature');
  const name = isReadyMade ? config.text('master_pubkey_signature') : `${config.text('master_sign_key_name')}.pem`;
  const path = join(config.text('pki_dir'), name);
  try {
    const text = readFileSync(path, 'utf8');
    const voucher = isReadyMade ? text.trim() : parseRsaPrivateKey(text);
    if (!voucher) throw new Error(isReadyMade ? 'it is empty' : 'it is not an RSA private key without a passphrase');
    return voucher;
  } catch (error) {
    const help = "restore the file that Salt's master had, or turn the setting off";
    throw config.invalid('master_sign_pubkey', `needs ${path}: ${errorCode(error) ?? messageOf(error)}`, help);
  }
}

import type { Config } from '@salt-ts/config/internal';
import { SaltError } from '@salt-ts/core/internal';
import { fingerprint, keyPath, loadKeyPair, publicKeyPem } from '@salt-ts/transport/internal';
import type { Postgres } from '../store/postgres.js';

/** Minions trust one key, so every master must have the first one's. Only the public half is in PostgreSQL. */
export async function requireClusterKey(db: Postgres, config: Config): Promise<void> {
  const pkiDir = config.text('pki_dir');
  const own = publicKeyPem((await loadKeyPair(pkiDir, 'master')).publicKey);
  const claim = 'UPDATE cluster SET master_key = coalesce(master_key, $1) RETURNING master_key AS pem';
  const [{ pem } = { pem: own }] = await db.rows<{ pem: string }>(claim, own);
  if (pem === own) return;
  const path = keyPath(pkiDir, 'master.pem');
  throw new SaltError('master-key-mismatch', `${path} is not the key of the masters that share ${db.place}`, {
    help: `copy that file from one of them; "salt-key -f master.pub" there gives ${fingerprint(pem, config.text('hash_type'))}`,
  });
}

import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { loadKeyPair, NATIVE_FOLDER, rsaKeyPaths } from '@salt-ts/transport/internal';

/** Salt's RSA key goes too, since it could vouch for the new one. Other files in `pkiDir` stay. */
export async function regenerateKeys(pkiDir: string): Promise<void> {
  for (const name of ['minion.pem', 'minion.pub', 'minion_master.pub']) {
    for (const path of [...rsaKeyPaths(pkiDir, name), join(pkiDir, NATIVE_FOLDER, name)]) rmSync(path, { force: true });
  }
  await loadKeyPair(pkiDir, 'minion');
}

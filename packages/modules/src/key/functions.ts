import { type Context, implementFunctions, keyFunctionSpecs } from '@salt-ts/catalog/internal';
import { str } from '@salt-ts/core/internal';
import { fingerprint, keyPath, readKeyFile } from '@salt-ts/transport/internal';

function fingerprintOf({ opts }: Context, name: string, hashType: string | undefined): string {
  const pem = readKeyFile(keyPath(str(opts.get('pki_dir') ?? ''), name));
  return pem === undefined ? '' : fingerprint(pem, hashType ?? str(opts.get('hash_type') ?? 'sha256'));
}

export default implementFunctions(keyFunctionSpecs, {
  finger: (context, { hash_type }) => fingerprintOf(context, 'minion.pub', hash_type),
  finger_master: (context, { hash_type }) => fingerprintOf(context, 'minion_master.pub', hash_type),
});

import { join } from 'node:path';
import { type Context, implementFunctions, keyFunctionSpecs } from '@salt-ts/catalog/internal';
import { str, truthy } from '@salt-ts/core/internal';
import { fingerprint, keyPath, readKeyFile, rsaKeyPaths } from '@salt-ts/transport/internal';

const MASTER_KEY = 'minion_master.pub';

const pkiDirOf = ({ opts }: Context): string => str(opts.get('pki_dir') ?? '');

/** Of the first of `paths` that exists. */
function fingerprintOf({ opts }: Context, paths: readonly string[], hashType: string | undefined): string {
  const pem = paths.map(readKeyFile).find((text) => text !== undefined);
  return pem === undefined ? '' : fingerprint(pem, hashType ?? str(opts.get('hash_type') ?? 'sha256'));
}

export default implementFunctions(keyFunctionSpecs, {
  finger(context, { hash_type }) {
    const pkiDir = pkiDirOf(context);
    const native = keyPath(pkiDir, 'minion.pub');
    // Until it has met a salt-ts master, such a minion goes by its RSA key.
    const usesRsa = truthy(context.opts.get('salt_protocol')) && readKeyFile(keyPath(pkiDir, MASTER_KEY)) === undefined;
    const rsa = usesRsa ? rsaKeyPaths(pkiDir, 'minion.pub').filter((path) => path !== native) : [];
    return fingerprintOf(context, [...rsa, native], hash_type);
  },
  finger_master(context, { hash_type }) {
    const pkiDir = pkiDirOf(context);
    // The file in the usual place is the one that `salt-key -F` calls master.pub, whatever its kind.
    const paths = [join(pkiDir, MASTER_KEY), keyPath(pkiDir, MASTER_KEY), ...rsaKeyPaths(pkiDir, MASTER_KEY)];
    return fingerprintOf(context, paths, hash_type);
  },
});

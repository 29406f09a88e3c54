import { pending, phases, settled } from '@salt-ts/catalog/internal';
import { redactUrl } from '../../host/http-client.js';
import { digestOf } from '../content.js';
import { isFile } from '../paths.js';
import { chooseOrigin, discard, hasChecksum, isRemote, type Origin } from '../sources/origin.js';
import { cachePath } from '../sources/remote.js';
import type { FileArgs } from './args.js';

export const cached = phases({
  async inspect(context, args: FileArgs<'cached'>) {
    const origin = await chooseOrigin(context, args.name, args.saltenv ?? context.saltenv, {
      ...args,
      reuseDownload: true,
    });
    const copy = origin.cached ?? (await origin.fetch());
    const trusted = origin.cached === undefined || (args.skip_verify && !args.use_etag);
    return {
      origin,
      isCurrent: isFile(copy) && (origin.checksum ? await hasChecksum(copy, origin.checksum) : trusted),
    };
  },
  plan: ({ name }, { origin, isCurrent }) =>
    isCurrent ? settled(`${redactUrl(name)} is already cached`) : pending(origin, `${redactUrl(name)} would be cached`),
  async apply(_context, { name }, origin: Origin) {
    const { cached: file = '' } = origin;
    const old = isFile(file) ? await digestOf({ file }, 'sha256') : null;
    const hash = { old, new: await digestOf({ file: await origin.fetch() }, 'sha256') };
    return {
      result: true,
      comment: `${redactUrl(name)} is cached as ${file}`,
      changes: hash.old === hash.new ? {} : { hash },
    };
  },
});

export const not_cached = phases({
  inspect(context, { name, saltenv }: FileArgs<'not_cached'>) {
    const path = isRemote(name) ? cachePath(context, name, saltenv ?? context.saltenv) : undefined;
    return path !== undefined && isFile(path) ? path : undefined;
  },
  plan: ({ name }, path) =>
    path === undefined ? settled(`${redactUrl(name)} is not cached`) : pending(path, `${path} would be removed`),
  apply(_context, _args, path: string) {
    discard({ cached: path });
    return { result: true, comment: `${path} was removed`, changes: { deleted: true } };
  },
});

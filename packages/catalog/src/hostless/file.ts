import { baseName, dirName, joinPath, normalizePath, SaltError, str } from '@salt-ts/core/internal';
import { implementFunctions } from '../functions.js';
import specs from '../specs/data/file.js';

export default implementFunctions(specs, {
  basename: (_, { path }) => baseName(path),
  dirname: (_, { path }) => dirName(path),
  normpath: (_, { path }) => normalizePath(path),
  join(_, { args }) {
    if (args.length === 0 || args.some((part) => typeof part === 'object')) {
      throw new SaltError('invalid-argument', 'file.join takes one or more texts');
    }
    return joinPath(args.map(str));
  },
});

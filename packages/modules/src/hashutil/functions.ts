import { callFunction, hashutilFileSpecs, implementFunctions } from '@salt-ts/catalog/internal';
import { str } from '@salt-ts/core/internal';
import { readFile } from 'node:fs/promises';
import { digestOf } from '../file/content.js';
import { writeFileAtomically } from '../host/atomic-write.js';

export default implementFunctions(hashutilFileSpecs, {
  digest_file: (_, { infile, checksum }) => digestOf({ file: infile }, checksum),
  base64_encodefile: async (context, { fname }) =>
    callFunction(context, 'hashutil.base64_encodestring', [await readFile(fname)]),
  async base64_decodefile(context, { instr, outfile }) {
    const content = await callFunction(context, 'hashutil.base64_b64decode', [instr]);
    await writeFileAtomically(outfile, content instanceof Uint8Array ? content : str(content));
    return true;
  },
});

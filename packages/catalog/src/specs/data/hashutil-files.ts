import { p } from '../../params.js';
import { defineSpecs } from '../../spec.js';

export default defineSpecs('hashutil', {
  digest_file: {
    doc: 'Hash a file.',
    params: {
      infile: p.string('The file.'),
      checksum: p.choice(['md5', 'sha256', 'sha512'], 'The algorithm.').default('md5'),
    },
  },
  base64_encodefile: {
    doc: 'Encode a file as base64, in lines of 76 characters.',
    params: { fname: p.string('The file.') },
  },
  base64_decodefile: {
    doc: 'Decode base64 into a file.',
    params: { instr: p.string('The base64.'), outfile: p.string('The file to write.') },
  },
});

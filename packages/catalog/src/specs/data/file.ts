import { p } from '../../params.js';
import { defineSpecs } from '../../spec.js';

const params = { path: p.string('The path, which need not exist.') };

export default defineSpecs('file', {
  basename: { doc: 'Give what follows the last slash of a path.', params, light: true },
  dirname: { doc: 'Give what precedes the last slash of a path.', params, light: true },
  normpath: { doc: 'Remove doubled slashes, `.` and `..` from a path.', params, light: true },
  join: {
    doc: 'Join parts into a path.',
    params: { args: p.rest('An absolute one discards those before it.') },
    light: true,
  },
});

import { p } from '../../params.js';
import { defineSpecs } from '../../spec.js';
import * as f from './params.js';

const params = {
  suffix: p.string('How the name ends.').default(''),
  prefix: p.string('How the name starts.').default('tmp'),
  parent: f.text("Where to create it. The default is the system's temporary directory."),
};

export default defineSpecs('temp', {
  dir: { doc: 'Create a private temporary directory, and give its path.', params },
  file: { doc: 'Create a private temporary file, and give its path.', params },
});

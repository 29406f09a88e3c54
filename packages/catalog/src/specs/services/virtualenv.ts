import { p } from '../../params.js';
import { defineSpecs } from '../../spec.js';
import { use_vt, virtualenvPipParams } from './pip.js';

const folder = p.string('The folder of the environment.');
const creation = {
  venv_bin: p
    .string("The virtualenv program, or `venv` for Python's own. By default virtualenv if it is installed.")
    .optional(),
  system_site_packages: p.bool("Let it see the system's packages.").default(false),
  distribute: p.unsupported('distribute became part of setuptools.', false),
  clear: p.bool('Empty the folder first.').default(false),
  python: p.string('The Python to make it from.').optional(),
  extra_search_dir: p.strings("Folders with wheels of pip and setuptools, for virtualenv's use.").optional(),
  never_download: p.bool('Keep virtualenv from fetching those wheels.').optional(),
  prompt: p.string('The prompt of a shell that activates it.').optional(),
};
const user = p.string('The user that owns it.').unsettable();

export default defineSpecs('virtualenv', {
  create: {
    doc: 'Create a Python environment, and give what the tool printed.',
    params: {
      path: folder,
      ...creation,
      pip: p.bool('Has no effect: every new environment has pip.').default(false),
      symlinks: p.bool('Link to the interpreter, in place of copying it.').optional(),
      upgrade: p.bool('With venv: move an environment to the present Python.').optional(),
      user,
      use_vt,
    },
  },
  get_site_packages: { doc: "Give the folder of an environment's packages.", params: { venv: folder } },
});

const managed = {
  doc: 'Keep a Python environment, and packages in it.',
  params: { name: folder, ...creation, user, use_vt, ...virtualenvPipParams },
};
export const virtualenvStateSpecs = defineSpecs('virtualenv', { managed, manage: managed });

import { p } from '../../params.js';
import { defineSpecs } from '../../spec.js';
import * as f from './params.js';

const path = p.string('The path of the file.');
const separator = p.string('What stands between an option and its value.').default('=');
const encoding = f.text("The file's character set. The default is UTF-8.");
const noSpaces = p.bool('Write no spaces around the separator.').default(false);
const settings = p
  .dict('Sections, each with its options. Any other value is an option outside all sections.')
  .default({});
const names = p.any('The names of the sections.').default([]);
const section = p.string('The section.');
const place = {
  file_name: path,
  section: f.text('The section, or None for the top of the file.'),
  option: p.string('The option.'),
};

export const iniStateSpecs = defineSpecs('ini', {
  options_present: {
    doc: 'Set options in an INI file.',
    params: {
      name: path,
      sections: settings,
      separator,
      strict: p.bool('Remove the other options of these sections.').default(false),
      encoding,
      no_spaces: noSpaces,
    },
  },
  options_absent: {
    doc: 'Remove options from an INI file.',
    params: { name: path, sections: p.dict('Sections, each with a list of options.').default({}), separator, encoding },
  },
  sections_present: {
    doc: 'Add sections to an INI file.',
    params: { name: path, sections: names, separator, encoding },
  },
  sections_absent: {
    doc: 'Remove sections from an INI file.',
    params: { name: path, sections: names, separator, encoding },
  },
});

export const iniFunctionSpecs = defineSpecs('ini', {
  set_option: {
    doc: 'Set options, and tell what changed.',
    params: { file_name: path, sections: settings, separator, encoding, no_spaces: noSpaces },
  },
  get_option: { doc: "Give an option's value, or None.", params: { ...place, separator, encoding } },
  remove_option: {
    doc: 'Remove an option, and give the value that it had.',
    params: { ...place, separator, encoding },
  },
  get_section: { doc: "Give a section's options.", params: { file_name: path, section, separator, encoding } },
  remove_section: {
    doc: 'Remove a section, and give the options that it had.',
    params: { file_name: path, section, separator, encoding },
  },
  get_ini: { doc: 'Give the whole file as a dict.', params: { file_name: path, separator, encoding } },
});

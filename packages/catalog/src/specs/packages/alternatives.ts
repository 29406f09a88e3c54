import { p } from '../../params.js';
import { defineSpecs } from '../../spec.js';

export const name = p.string('The name of the link group, such as `editor`.');
export const path = p.string('The file that is one of its choices.');
export const registration = {
  name,
  link: p.string('The generic path, such as /usr/bin/editor.'),
  path,
  priority: p.int('In automatic mode, the highest wins.'),
};

export default defineSpecs('alternatives', {
  display: { doc: 'Describe a link group, in the words of update-alternatives.', params: { name } },
  show_link: { doc: 'Give the generic path of a link group, or False.', params: { name } },
  show_current: { doc: 'Give the choice that is in use, or False.', light: true, params: { name } },
  check_exists: { doc: 'Tell whether a file is one of the choices.', params: { name, path } },
  check_installed: { doc: 'Tell whether a file is the choice in use.', light: true, params: { name, path } },
  install: { doc: 'Register a choice.', params: registration },
  remove: { doc: 'Remove a choice.', params: { name, path } },
  auto: { doc: 'Let priorities choose.', params: { name } },
  set: { doc: 'Pick a choice by hand.', params: { name, path } },
});

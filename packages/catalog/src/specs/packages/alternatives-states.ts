import { defineSpecs } from '../../spec.js';
import { name, path, registration } from './alternatives.js';

export default defineSpecs('alternatives', {
  install: { doc: 'Keep a file registered as a choice.', params: registration },
  remove: { doc: 'Keep a file out of the choices.', params: { name, path } },
  auto: { doc: 'Keep a link group in automatic mode.', params: { name } },
  set: { doc: 'Keep a registered choice in use.', params: { name, path } },
});

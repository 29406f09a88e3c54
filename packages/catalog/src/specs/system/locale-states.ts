import { defineSpecs } from '../../spec.js';
import { locale } from './locale.js';

export default defineSpecs('locale', {
  present: { doc: 'Keep a locale compiled.', params: { name: locale } },
  system: { doc: "Keep the system's LANG set.", params: { name: locale } },
});

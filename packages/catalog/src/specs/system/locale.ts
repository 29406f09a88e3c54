import { p } from '../../params.js';
import { defineSpecs } from '../../spec.js';

export const locale = p.string('A locale, such as `en_US.UTF-8`.');

export default defineSpecs('locale', {
  list_avail: { doc: 'List the locales that can be used.', params: {} },
  avail: { doc: 'Tell whether a locale can be used.', params: { locale } },
  get_locale: { doc: "Give the system's LANG.", params: {} },
  set_locale: { doc: "Set the system's LANG.", params: { locale } },
  gen_locale: { doc: 'Compile a locale, so that it can be used.', params: { locale } },
});

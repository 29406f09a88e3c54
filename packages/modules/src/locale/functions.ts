import { implementFunctions, localeFunctionSpecs } from '@salt-ts/catalog/internal';
import { generateLocale, isAvailable, listLocales, setSystemLocale, systemLocale } from './locales.js';

export default implementFunctions(localeFunctionSpecs, {
  list_avail: listLocales,
  avail: (_context, { locale }) => isAvailable(locale),
  get_locale: systemLocale,
  set_locale: (_context, { locale }) => setSystemLocale(locale).then(() => true),
  gen_locale: (_context, { locale }) => generateLocale(locale).then(() => true),
});

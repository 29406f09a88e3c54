import { implementStates, localeStateSpecs, pending, phases, settled } from '@salt-ts/catalog/internal';
import { canonicalLocale, generateLocale, isAvailable, setSystemLocale, systemLocale } from './locales.js';

export default implementStates(localeStateSpecs, {
  present: phases({
    inspect: (_context, { name }) => isAvailable(name),
    plan: ({ name }, available) =>
      available ? settled(`Locale ${name} is already compiled`) : pending(name, `Locale ${name} would be compiled`),
    async apply(_context, { name }) {
      await generateLocale(name);
      return { result: true, comment: `Locale ${name} was compiled`, changes: { locale: name } };
    },
  }),
  system: phases({
    inspect: systemLocale,
    plan: ({ name }, current) =>
      canonicalLocale(current) === canonicalLocale(name)
        ? settled(`The system's locale is already ${name}`)
        : pending(name, `The system's locale would be set to ${name}`),
    async apply(_context, { name }) {
      await setSystemLocale(name);
      return { result: true, comment: `The system's locale was set to ${name}`, changes: { locale: name } };
    },
  }),
});

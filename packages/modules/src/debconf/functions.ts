import { debconfFunctionSpecs, implementFunctions } from '@salt-ts/catalog/internal';
import { str } from '@salt-ts/core/internal';
import { answerText, loadSelections, readSelections, setAnswers } from './selections.js';

export default implementFunctions(debconfFunctionSpecs, {
  async get_selections(_context, { fetchempty }) {
    const kept = Array.from(
      await readSelections(),
      ([owner, answers]) => [owner, answers.filter(([, , value]) => fetchempty || value)] as const,
    );
    return new Map(kept.filter(([, answers]) => answers.length > 0));
  },
  show: async (_context, { name }) => (await readSelections()).get(name),
  async set(_context, { package: owner, question, type, value, extra }) {
    await setAnswers(owner, [[question, type, [answerText(type, value), ...extra.map(str)].join(' ')]]);
    return true;
  },
  set_file: (context, { path, saltenv }) => loadSelections(context, path, saltenv).then(() => true),
  set_template: (context, args) => loadSelections(context, args.path, args.saltenv, args).then(() => true),
});

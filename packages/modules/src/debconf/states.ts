import { debconfStateSpecs, implementStates, pending, phases, settled } from '@salt-ts/catalog/internal';
import { type Dict, isDict, SaltError, str } from '@salt-ts/core/internal';
import { type Answer, answerText, loadSelections, readSelections, setAnswers } from './selections.js';

function readAnswers(data: Dict): Answer[] {
  return Array.from(data, ([question, answer]) => {
    if (!isDict(answer) || !answer.has('type') || !answer.has('value')) {
      throw new SaltError('invalid-argument', `the answer to ${str(question)} needs a "type" and a "value"`);
    }
    const type = str(answer.get('type') ?? '');
    return [str(question), type, answerText(type, answer.get('value') ?? null)];
  });
}

function describe(answers: readonly Answer[], prefix = ''): Dict {
  return new Map(
    answers.map(([question, type, value]) => [question, type === 'password' ? '(password hidden)' : prefix + value]),
  );
}

export default implementStates(debconfStateSpecs, {
  set: phases({
    inspect: async (_context, { name }) => (await readSelections()).get(name) ?? [],
    plan({ data }, current) {
      const differing = readAnswers(data).filter(
        (answer) => !current.some((one) => one.join('\t') === answer.join('\t')),
      );
      if (differing.length === 0) return settled('The questions already have these answers');
      return pending(differing, 'Answers would be set', describe(differing, 'New value: '));
    },
    async apply(_context, { name }, answers: Answer[]) {
      await setAnswers(name, answers);
      return { result: true, comment: 'Answers were set', changes: describe(answers) };
    },
  }),
  set_file: phases({
    inspect: () => undefined,
    plan: ({ source }) => pending(source, `The answers in ${source} would be loaded`),
    async apply(context, args) {
      await loadSelections(context, args.source, context.saltenv, args);
      return { result: true, comment: `The answers in ${args.source} were loaded` };
    },
  }),
});

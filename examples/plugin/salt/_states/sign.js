import { existsSync, readFileSync } from 'node:fs';

export const hung = {
  doc: 'Keep a sign with this text.',
  params: { text: {} },
  plan: ({ name, text }) => (existsSync(name) && readFileSync(name, 'utf8') === `${text}\n` ? undefined : { hung: text }),
  apply: ({ name, text }, _changes, { call }) => call('file.write', [name, text]),
};

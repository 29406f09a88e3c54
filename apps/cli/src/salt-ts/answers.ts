import { printable } from '@salt-ts/core/internal';
import { type Answer, type Inquiry, OfflineMinion, type Project } from '@salt-ts/state-compiler/internal';

export function inquiriesOf(project: Project, flags: Omit<Inquiry, 'minion'>): Inquiry[] {
  const { sls, showSecrets } = flags;
  return project.minions.map((settings) => ({ minion: new OfflineMinion(project, settings), sls, showSecrets }));
}

export function printRemarks(remarks: readonly string[]): void {
  for (const remark of new Set(remarks)) process.stderr.write(`${printable(remark)}\n`);
}

/** Gives the exit code: 1 unless some answer was found. */
export function printAnswers(answers: readonly Answer[]): number {
  const texts = answers.filter(({ lines }) => lines.length > 0).map(({ lines }) => `${lines.join('\n')}\n`);
  process.stdout.write(printable(texts.join('\n')));
  printRemarks(answers.flatMap(({ remarks }) => remarks));
  return answers.some(({ found }) => found) ? 0 : 1;
}

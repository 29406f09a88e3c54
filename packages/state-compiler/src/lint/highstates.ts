import type { Diagnostic } from '@salt-ts/core/internal';
import { repr } from '@salt-ts/core/internal';
import { builtInMinions } from '../offline/systems.js';
import { assignStates } from '../top.js';
import { lenient } from './doubts.js';
import type { Examiner } from './examiner.js';
import { inventMinion } from './invent.js';
import type { Entry } from './run.js';
import type { Survey } from './survey.js';
import type { Target } from './tops.js';

/** What the top files give a minion. Their faults are left to the survey, which sees every target. */
export async function highstateOf({ minion, tree }: Examiner): Promise<Entry[]> {
  const assigned = await assignStates(minion.context(), tree, {}, []);
  return [...assigned].flatMap(([saltenv, items]) => items.map((item) => ({ ...item, saltenv })));
}

/** Judges each minion's highstate, and for each target that matches none of them, that of a minion made to match. */
export async function checkHighstates(survey: Survey): Promise<void> {
  for (const examiner of survey.named) await check(survey, examiner, []);

  const invented = new Map<string, Examiner>();
  const done = new Set<string>();
  for (const target of [...survey.states.targets, ...survey.pillar.targets]) {
    const { matcher } = target;
    const own = survey.states.targets.includes(target) ? target.entries : [];
    const identity = JSON.stringify([matcher?.standalone, own.map(({ saltenv, name }) => [saltenv, name])]);
    if (done.has(identity) || (await isMatched(survey.named, target))) continue;
    done.add(identity);
    for (const base of builtInMinions()) {
      const settings = matcher && inventMinion(matcher, base);
      const key = repr([(settings ?? base).grains, settings?.pillar ?? null]);
      const known = invented.get(key);
      if (settings ? known : own.length === 0) continue;
      const examiner = known ?? survey.enlist(settings ?? base);
      invented.set(key, examiner);
      const isSure = settings !== undefined && !survey.project.hasOwnMinions;
      await check(survey, examiner, settings ? [] : own, isSure ? undefined : 'no known minion matches its target');
    }
  }
}

async function isMatched(examiners: readonly Examiner[], { matcher }: Target): Promise<boolean> {
  for (const { minion } of examiners) {
    const { id, grains } = minion.settings;
    if (matcher?.matches({ id, grains, pillar: (await minion.pillar()).pillar })) return true;
  }
  return false;
}

async function check(survey: Survey, examiner: Examiner, more: readonly Entry[], doubt?: string): Promise<void> {
  const entries = [...(await highstateOf(examiner)), ...more];
  const run = await examiner.compile(entries);
  survey.markApplied(run);
  const found: Diagnostic[] = await examiner.judge(entries, run);
  await survey.report(examiner.minion, doubt ? lenient(found, doubt) : found);
}

import type { Diagnostic } from '@salt-ts/core/internal';
import type { SlsFile } from '@salt-ts/fileserver/internal';
import { fieldOf } from '../graph/index.js';
import { identityOf, isError } from '../offline/minion.js';
import { isMissingTarget, lenient } from './doubts.js';
import type { Examiner } from './examiner.js';
import { highstateOf } from './highstates.js';
import { importsIn, isNameable, keyOf, mentionsIn } from './inventory.js';
import { doubted, lineAt, startOf, warning } from './notes.js';
import { pillarFaults, withPillar } from './pillars.js';
import type { Run } from './run.js';
import type { Side, Survey } from './survey.js';

/** These run on the master, with an event or a pillar that is given at the time. */
const REACTION = /^\s+(?:local|runner|wheel|caller)\.\w|\{[{%][^\n]*\bdata(?:\[|\.get\()["'](?:id|act|data|fun)["']/m;
const ORCHESTRATION = /^\s+salt\.(?:state|function|runner|wheel|wait_for_event|parallel_runners)\b/m;
const PAYLOAD = /(?:^|\/)(?:files|templates)\/.*(?<!\/init)\.sls$/;

/** An SLS that nothing else includes, with its run for each minion. */
interface Unit {
  readonly file: SlsFile;
  readonly runs: ReadonlyMap<Examiner, Run>;
}

/** Judges the SLS that no highstate holds, each together with all that it includes. */
export async function checkLooseStates(survey: Survey): Promise<void> {
  const { states, project } = survey;
  const hasTop = states.tops.length > 0;
  const isMentioned = mentionsIn(states.sls, states.tops);
  const units = await unitsOf(survey, hasTop ? oneOfEachFamily(survey.named) : survey.named);
  const declared = declarationsIn(units);
  const loaded = units.flatMap(({ runs }) => [...runs.values()].flatMap((run) => run.sls));
  const included = new Set(loaded.filter(({ includedBy }) => includedBy).map(keyOf));

  const judged = new Map<Unit, Map<Examiner, Diagnostic[]>>();
  for (const unit of units) {
    const faults = new Map<Examiner, Diagnostic[]>();
    for (const [examiner, run] of unit.runs)
      faults.set(examiner, await judgeInCompany(survey, examiner, unit, run, declared));
    judged.set(unit, faults);
  }
  for (const [{ file }, faults] of judged) {
    if (survey.copied.has(file.source.file)) continue;
    const isMasters = REACTION.test(file.source.text) || ORCHESTRATION.test(file.source.text);
    const isPart = file.name.includes('.');
    const why = [
      isMasters && 'the master gives this SLS its data when it runs it',
      PAYLOAD.test(file.path) && 'this may be a file to copy, and no SLS',
      !included.has(keyOf(file)) &&
        isMentioned(file.name) &&
        !states.isTopBroken &&
        'this SLS is included only under a condition that did not hold',
      hasTop && (project.hasOwnMinions || states.isTopBroken) && 'no known minion gets this SLS',
      isPart && [...faults.values()].some((all) => !all.some(isError)) && 'this SLS may not be meant for this system',
    ].find((reason) => reason !== false);
    for (const [{ minion }, all] of faults) {
      const relevant = REACTION.test(file.source.text) ? all.filter(({ code }) => code === 'template-syntax') : all;
      const weighed = why
        ? lenient(relevant, why)
        : isPart && project.pillarExample
          ? relevant.map(mayNeedPillar)
          : relevant;
      await survey.report(minion, weighed, startOf(file.source));
    }
    if (!isMasters && !PAYLOAD.test(file.path)) reportUnreached(survey, states, file, isMentioned);
  }
}

/** An example seldom has the settings of every optional part. A key that is near one that exists is a typo still. */
function mayNeedPillar(diagnostic: Diagnostic): Diagnostic {
  const lacksKey = diagnostic.code === 'undefined' && / has no /.test(diagnostic.message) && !diagnostic.help;
  const isOutright = diagnostic.span && /\bpillar(?:\[|\.(?!get\b))/.test(lineAt(diagnostic.span));
  return lacksKey && !isOutright
    ? doubted(diagnostic, 'this SLS may need pillar that pillar.example lacks')
    : diagnostic;
}

/** Renders the pillar files that no minion got, for the faults that do not depend on the minion. */
export async function checkLoosePillar(survey: Survey): Promise<void> {
  const { pillar, named } = survey;
  const [{ minion } = {}] = named;
  if (!minion) return;
  for (const examiner of survey.examiners) await examiner.minion.pillar();
  const isMentioned = mentionsIn(pillar.sls, pillar.tops);
  const isImported = importsIn(pillar);
  const loose = pillar.sls.filter((file) => isNameable(file) && !pillar.read.has(file.source) && !isImported(file));
  const faults = await pillarFaults(withPillar(minion, loose));
  const excusedFaults = survey.excused(minion, faults);
  survey.findings.add(lenient(excusedFaults, 'no known minion gets this pillar'), survey.root);
  for (const file of loose) reportUnreached(survey, pillar, file, isMentioned);
}

function reportUnreached(survey: Survey, side: Side, file: SlsFile, isMentioned: (name: string) => boolean): void {
  if (side.tops.length === 0 || side.isTopBroken || isMentioned(file.name)) return;
  const message = `no top file or include reaches the SLS "${file.name}"`;
  survey.findings.add([warning('unreachable-sls', message, undefined)], startOf(file.source));
}

function oneOfEachFamily(examiners: readonly Examiner[]): Examiner[] {
  return [...new Map(examiners.map((one) => [one.minion.settings.grains.get('os_family'), one])).values()];
}

async function unitsOf(survey: Survey, examiners: readonly Examiner[]): Promise<Unit[]> {
  const units = new Map<string, Unit>();
  const covered = new Set(survey.applied);
  const isImported = importsIn(survey.states);
  for (const file of survey.states.sls) {
    if (covered.has(keyOf(file)) || !isNameable(file) || isImported(file)) continue;
    const runs = new Map<Examiner, Run>();
    for (const examiner of examiners) {
      const { saltenv = file.saltenv } = examiner.minion.settings;
      if (saltenv === file.saltenv) runs.set(examiner, await examiner.compile([file]));
    }
    for (const sls of [...runs.values()].flatMap((run) => run.sls)) {
      covered.add(keyOf(sls));
      // An init is still applied by itself when one of its own parts includes it.
      if (!file.name.startsWith(`${sls.name}.`)) units.delete(keyOf(sls));
    }
    if (runs.size > 0) units.set(keyOf(file), { file, runs });
  }
  return [...units.values()];
}

/** The SLS that declares each ID, name and SLS name. */
function declarationsIn(units: readonly Unit[]): Map<string, string> {
  const chunks = units.flatMap(({ runs }) => [...runs.values()].flatMap((run) => run.low));
  const declared = new Map<string, string>();
  for (const chunk of chunks) {
    const [sls, state] = [fieldOf(chunk, '__sls__'), fieldOf(chunk, 'state')];
    for (const name of [fieldOf(chunk, '__id__'), fieldOf(chunk, 'name')])
      declared.set(name, sls).set(`${state}: ${name}`, sls);
    declared.set(`sls: ${sls}`, sls);
  }
  return declared;
}

/** A part of a formula is applied beside its init, and anything may be applied beside the highstate. */
async function judgeInCompany(
  survey: Survey,
  examiner: Examiner,
  { file }: Unit,
  run: Run,
  declared: ReadonlyMap<string, string>,
): Promise<Diagnostic[]> {
  const alone = await examiner.judge([file], run);
  if (!alone.some(isMissingTarget)) return alone;
  const parents = survey.states.sls.filter(
    (one) => one.saltenv === file.saltenv && file.name.startsWith(`${one.name}.`),
  );
  const entries = [...(await highstateOf(examiner)), ...parents, file];
  const still = new Set((await examiner.judge(entries, await examiner.compile(entries))).map(identityOf));
  return alone.flatMap((one) => {
    if (!isMissingTarget(one)) return one;
    if (!still.has(identityOf(one))) return [];
    const sls = declared.get(/(?:names|refers to) "(.*)", which/.exec(one.message)?.[1] ?? '');
    // A formula's init has no excuse for leaving out a part that it needs.
    const isOwnPart = !file.name.includes('.') && sls?.startsWith(`${file.name}.`);
    return sls === undefined || isOwnPart
      ? one
      : doubted(one, `it is in the SLS "${sls}", so apply or include that too`);
  });
}

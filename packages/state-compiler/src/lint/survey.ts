import type { FileClient } from '@salt-ts/catalog/internal';
import { type Diagnostic, matchGlob, once, type Source, type Span, str } from '@salt-ts/core/internal';
import { isInside, type SlsFile } from '@salt-ts/fileserver/internal';
import { isError, OfflineMinion } from '../offline/minion.js';
import { KnownNames } from '../offline/names.js';
import { withPillarTop } from '../offline/project.js';
import type { MinionSettings, Project } from '../offline/types.js';
import { dependsOnData, excused, isMissingTarget, lenient } from './doubts.js';
import { type Alternative, Examiner } from './examiner.js';
import { type Finding, Findings, rootOf } from './findings.js';
import { keyOf, listSls } from './inventory.js';
import { doubted, lineAt } from './notes.js';
import { pillarFaults, withPillar } from './pillars.js';
import type { Run } from './run.js';
import { surveyTops, type Target } from './tops.js';

/** The state tree or the pillar tree. */
export interface Side {
  /** Less the top files. */
  readonly sls: SlsFile[];
  readonly tops: Source[];
  readonly targets: Target[];
  /** The files that anything has read. */
  readonly read: Set<Source>;
  isTopBroken: boolean;
}

/** What the checks of one project share: its files, its minions, and what has been found so far. */
export class Survey {
  readonly states = newSide();
  readonly pillar = newSide();
  readonly project: Project;
  readonly findings: Findings;
  /** The project's minions, then those invented for targets. */
  readonly examiners: Examiner[] = [];
  /** The SLS that some highstate holds. */
  readonly applied = new Set<string>();
  /** The files that states copy or render, by their place on this machine. */
  readonly copied = new Set<string>();
  /** The place of a fault that has none. */
  readonly root: Span;
  readonly #known: KnownNames;
  #knowsGrains = false;

  private constructor(project: Project) {
    const [files, pillarFiles] = [
      noting(project.files, this.states.read),
      noting(project.pillarFiles, this.pillar.read),
    ];
    this.project = { ...project, files, pillarFiles };
    this.findings = new Findings(project.rules);
    this.root = rootOf(project);
    this.#known = new KnownNames('states', project.files);
  }

  static async of(given: Project): Promise<Survey> {
    const [project, faults] = await withSoundExample(given);
    const survey = new Survey(project);
    survey.findings.add(faults, survey.root);
    await survey.#list(project);
    for (const settings of project.minions) {
      const { minion } = survey.enlist(settings);
      for (const [kind, side, files] of [
        ['pillar', survey.pillar, survey.project.pillarFiles],
        ['state', survey.states, survey.project.files],
      ] as const) {
        const { targets, diagnostics, isBroken } = await surveyTops(minion.context(), files, kind);
        side.targets.push(...targets);
        side.isTopBroken ||= isBroken;
        await survey.report(minion, diagnostics);
      }
    }
    return survey;
  }

  /** The examiners of the project's own minions, or of the built-in ones. */
  get named(): Examiner[] {
    return this.examiners.slice(0, this.project.minions.length);
  }

  enlist(settings: MinionSettings): Examiner {
    const minion = new OfflineMinion(this.project, settings);
    const examiner = new Examiner(minion, this.#known, this.copied, this.#alternatives(minion));
    this.examiners.push(examiner);
    return examiner;
  }

  markApplied(run: Run): void {
    for (const sls of run.sls) this.applied.add(keyOf(sls));
  }

  excused({ settings }: OfflineMinion, diagnostics: readonly Diagnostic[]): Diagnostic[] {
    const areGuessed = !this.#knowsGrains || !this.project.minions.includes(settings);
    return diagnostics.map((one) => excused(one, areGuessed ? settings.grains : undefined));
  }

  /** With a pillar that did not render, a missing key says nothing. */
  async report(minion: OfflineMinion, diagnostics: readonly Diagnostic[], place = this.root): Promise<void> {
    const isPillarBroken = (await pillarFaults(minion)).some(isError);
    const all = this.excused(minion, diagnostics);
    this.findings.add(isPillarBroken ? lenient(all, 'the pillar is incomplete') : all, place, minion.settings.id);
  }

  async conclude(): Promise<Finding[]> {
    for (const { minion } of this.examiners) {
      const faults = this.excused(minion, await pillarFaults(minion));
      this.findings.add(faults, this.root, minion.settings.id);
      this.findings.add(minion.hostCalls, this.root);
    }
    const { ignore = [], minions } = this.project;
    const roots = [...this.project.fileRoots.values(), ...this.project.pillarRoots.values()].flat();
    return this.findings.list(
      minions.map(({ id }) => id),
      (file) =>
        roots.some((root) =>
          ignore.some((glob) => matchGlob(glob, file.slice(root.length + 1)) && isInside(root, file)),
        ),
    );
  }

  async #list({ files, pillarFiles, fileRoots, pillarRoots, opts, hasOwnMinions }: Project): Promise<void> {
    const faults: Diagnostic[] = [];
    const [stateFolders, pillarFolders] = [[...fileRoots.values()].flat(), [...pillarRoots.values()].flat()];
    const below = (inner: string[], outer: string[]): string[] =>
      inner.filter((folder) => outer.some((root) => root !== folder && isInside(root, folder)));
    const top = str(opts.get('state_top') ?? 'top.sls').replace(/^salt:\/\//, '');
    for (const [side, listed] of [
      [this.states, await listSls(files, below(pillarFolders, stateFolders), faults)],
      [this.pillar, await listSls(pillarFiles, below(stateFolders, pillarFolders), faults)],
    ] as const) {
      side.sls.push(...listed.filter(({ path }) => path !== top));
      side.tops.push(...listed.filter(({ path }) => path === top).map(({ source }) => source));
    }
    this.#knowsGrains = hasOwnMinions && (await files.listFiles('base', '_grains/')).length === 0;
    this.findings.add(faults, this.root);
  }

  /** Nobody has said which pillar a built-in minion has, and an example may name files that are not there. */
  #alternatives(minion: OfflineMinion): Alternative[] {
    const { pillarExample, hasOwnMinions, minions } = this.project;
    if (pillarExample) {
      const appliesTo = (one: Diagnostic): boolean => isFromExample(one, pillarExample);
      return [{ minion: once(() => withPillar(minion, [])), appliesTo, why: 'the name comes from pillar.example' }];
    }
    if (this.pillar.sls.length === 0 || (hasOwnMinions && minions.includes(minion.settings))) return [];
    const listed = (): Parameters<typeof withPillar>[1] =>
      this.pillar.tops.length > 0 ? this.pillar.targets.flatMap(({ entries }) => entries) : this.pillar.sls;
    const why = 'it is sound with pillar that other minions get, so name your minions to be sure';
    return [{ minion: once(() => withPillar(minion, listed())), appliesTo: dependsOnData, why }];
  }
}

/** Whether what is missing is something that the example made up. */
function isFromExample(diagnostic: Diagnostic, { text }: Source): boolean {
  if (!isMissingTarget(diagnostic) && !/^missing-(?:source|sls|pillar)$/.test(diagnostic.code)) return false;
  const names = diagnostic.message.matchAll(/salt:\/\/\S+|(?:names|refers to|SLS|key) "(?:\w+: )?([^"]+)"/g);
  const [whole = '', name = whole] = [...names].at(-1) ?? [];
  const stem = name.startsWith('salt:') ? name.replace(/^.*\/|\.\w+$/g, '') : name.replace(/:.*/, '');
  return stem !== '' && text.includes(stem) && !(diagnostic.span && lineAt(diagnostic.span).includes(stem));
}

/** An example is a manual, which often shows several ways in one file. When it does not render, it is left out. */
async function withSoundExample(project: Project): Promise<[Project, Diagnostic[]]> {
  const faults: Diagnostic[] = [];
  for (const settings of project.pillarExample ? project.minions : []) {
    faults.push(...(await pillarFaults(new OfflineMinion(project, settings))).filter(isError));
  }
  if (faults.length === 0) return [project, []];
  const pillarFiles = withPillarTop(project.pillarFiles, new Map());
  return [{ ...project, pillarFiles }, faults.map((one) => doubted(one, 'so this example is not used'))];
}

function newSide(): Side {
  return { sls: [], tops: [], targets: [], read: new Set(), isTopBroken: false };
}

function noting(files: FileClient, read: Set<Source>): FileClient {
  return {
    ...files,
    async readSource(path, saltenv) {
      const source = await files.readSource(path, saltenv);
      if (source) read.add(source);
      return source;
    },
  };
}

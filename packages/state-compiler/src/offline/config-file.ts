import { isDict } from '@salt-ts/core/internal';
import type { Roots } from '@salt-ts/fileserver/internal';
import { readFixtures } from './fixtures.js';
import { SettingsNode } from './settings-node.js';
import { completeGrains } from './systems.js';
import type { MinionSettings, ProjectSettings, RuleLevel } from './types.js';

export const CONFIG_NAME = '.salt-ts.yaml';
export const RULE_LEVELS: readonly RuleLevel[] = ['error', 'warning', 'off'];

export function readProjectFile(file: string): Partial<ProjectSettings> {
  const { file_roots, pillar_roots, minions, options, fixtures, rules, ignore, baseline } = SettingsNode.read(
    file,
  ).fields(['file_roots', 'pillar_roots', 'minions', 'options', 'fixtures', 'rules', 'ignore', 'baseline']);
  return {
    ...(file_roots && { fileRoots: rootsOf(file_roots) }),
    ...(pillar_roots && { pillarRoots: rootsOf(pillar_roots) }),
    minions: minions && minionsOf(minions),
    options: options?.inlineOrFile().dict(),
    fixtures: fixtures && readFixtures(fixtures.inlineOrFile()),
    rules: new Map(rules?.entries().map(([code, level]) => [code, levelOf(level)])),
    ignore: ignore?.items().map((glob) => glob.text()),
    baseline: baseline?.path(),
  };
}

function rootsOf(node: SettingsNode): Roots {
  const environments = isDict(node.value) ? node.entries() : [['base', node] as const];
  return new Map(environments.map(([saltenv, folders]) => [saltenv, folders.items().map((folder) => folder.path())]));
}

function minionsOf(list: SettingsNode): MinionSettings[] {
  const ids = new Set<string>();
  return list.items().map((node) => {
    const fields = node.fields(['id', 'grains', 'pillar', 'saltenv', 'pillarenv', 'fixtures']);
    const id = (fields.id ?? node.refuse('needs an "id" for each minion')).text();
    if (ids.has(id)) fields.id?.refuse(`is "${id}" for two minions`);
    ids.add(id);
    return {
      id,
      grains: completeGrains(id, fields.grains?.inlineOrFile().dict()),
      pillar: fields.pillar?.inlineOrFile().dict(),
      saltenv: fields.saltenv?.text(),
      pillarenv: fields.pillarenv?.text(),
      fixtures: fields.fixtures && readFixtures(fields.fixtures.inlineOrFile()),
    };
  });
}

function levelOf(node: SettingsNode): RuleLevel {
  // YAML reads a bare `off` as false.
  const written = node.value === false ? 'off' : node.value;
  return RULE_LEVELS.find((level) => level === written) ?? node.refuse(`must be one of ${RULE_LEVELS.join(', ')}`);
}

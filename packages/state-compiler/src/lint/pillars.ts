import type { FileClient } from '@salt-ts/catalog/internal';
import type { Diagnostic } from '@salt-ts/core/internal';
import type { SlsFile } from '@salt-ts/fileserver/internal';
import { identityOf, isError, OfflineMinion } from '../offline/minion.js';
import { withPillarTop } from '../offline/project.js';
import type { Entry } from './run.js';

/** The same minion with these pillar SLS, whatever the top files say. */
export function withPillar(
  { project, settings }: OfflineMinion,
  given: readonly (Entry | SlsFile)[],
  files: FileClient = project.pillarFiles,
): OfflineMinion {
  const names = new Map<string, string[]>();
  for (const { saltenv, name } of given) names.set(saltenv, [...(names.get(saltenv) ?? []), name]);
  return new OfflineMinion({ ...project, pillarFiles: withPillarTop(files, names) }, settings);
}

/** The faults in a minion's pillar files, less those that come from a stand-in. The top files have their own check. */
export async function pillarFaults(minion: OfflineMinion): Promise<Diagnostic[]> {
  const { diagnostics } = await minion.pillar();
  const own = diagnostics.filter(({ code }) => code !== 'bad-target' && code !== 'ignored-top-item');
  if (minion.hostCalls.length === 0 || !own.some(isError)) return own;
  const shared = new Set((await minion.double().pillar()).diagnostics.map(identityOf));
  return own.filter((one) => shared.has(identityOf(one)));
}

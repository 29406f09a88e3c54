import { existsSync, realpathSync } from 'node:fs';
import path from 'node:path';
import type { FileClient } from '@salt-ts/catalog/internal';
import type { Source } from '@salt-ts/core/internal';
import { isInside, type Roots } from '@salt-ts/fileserver/internal';
import { findPillarExample, openProject, remembered } from '../offline/project.js';
import type { Project } from '../offline/types.js';

export interface Revision {
  /** As the user named it. */
  readonly label: string;
  /** Where its files were exported. Absent for the work tree. */
  readonly folder?: string | undefined;
}

const realRoot = (root: string): string => (existsSync(root) ? realpathSync(root) : root);

/** The project's folders that lie in the repository. */
export function rootsIn(project: Project, repository: string): string[] {
  const roots = [...project.fileRoots.values(), ...project.pillarRoots.values()].flat().map(realRoot);
  return roots.filter((root) => isInside(repository, root));
}

/** The project with the files of a revision. They keep their names in the work tree, since templates can print those. */
export function projectAt(project: Project, repository: string, { folder }: Revision): Project {
  if (folder === undefined) return { ...project, files: remembering(project.files, (source) => source) };
  const moves = new Map<string, string>();
  const move = (root: string): string[] => {
    if (!isInside(repository, realRoot(root))) return [root];
    const moved = path.join(folder, path.relative(repository, realRoot(root)));
    moves.set(moved, root);
    return existsSync(moved.replace(/__env__.*/s, '')) ? [moved] : [];
  };
  const moved = (roots: Roots): Roots => new Map(Array.from(roots, ([saltenv, all]) => [saltenv, all.flatMap(move)]));
  const [fileRoots, pillarRoots] = [moved(project.fileRoots), moved(project.pillarRoots)];
  const renamed = ({ file, text }: Source): Source => {
    const [from, to] = [...moves].find(([root]) => isInside(root, file)) ?? [folder, repository];
    return { file: isInside(from, file) ? path.join(to, path.relative(from, file)) : file, text };
  };
  const example = project.pillarExample && findPillarExample(fileRoots);
  const { files, pillarFiles } = openProject({ ...project, fileRoots, pillarRoots, pillarExample: example });
  return { ...project, files: remembering(files, renamed), pillarFiles: remembering(pillarFiles, renamed) };
}

/** Each minion asks the same questions, and nothing changes the files meanwhile. */
function remembering(files: FileClient, rename: (source: Source) => Source): FileClient {
  return {
    ...files,
    listFiles: remembered(
      (saltenv, prefix) => files.listFiles(saltenv, prefix),
      (list) => [...list],
    ),
    info: remembered((file, saltenv) => files.info(file, saltenv)),
    readSource: remembered(async (file, saltenv) => {
      const source = await files.readSource(file, saltenv);
      return source && rename(source);
    }),
  };
}

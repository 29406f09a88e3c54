import type { FileClient } from '@salt-ts/catalog/internal';

/**
 * For one job: looks for each file once, until the job changes the host. A thousand states may share one template.
 * That a file is absent is not remembered, since a template's command may yet make it.
 */
export function rememberingFileClient(files: FileClient): FileClient {
  const localPath = remembering((path, saltenv) => files.localPath(path, saltenv));
  const readSource = remembering((path, saltenv) => files.readSource(path, saltenv));
  return {
    ...files,
    localPath: localPath.find,
    readSource: readSource.find,
    forget() {
      localPath.forget();
      readSource.forget();
      files.forget?.();
    },
  };
}

type Find<T> = (path: string, saltenv: string) => Promise<T | undefined>;

function remembering<T>(look: Find<T>): { readonly find: Find<T>; forget(): void } {
  const environments = new Map<string, Map<string, Promise<T>>>();
  const lookAndKeep: Find<T> = async (path, saltenv) => {
    const known = environments.get(saltenv) ?? new Map<string, Promise<T>>();
    environments.set(saltenv, known);
    const found = await look(path, saltenv);
    if (found !== undefined) known.set(path, Promise.resolve(found));
    return found;
  };
  return {
    find: (path, saltenv) => environments.get(saltenv)?.get(path) ?? lookAndKeep(path, saltenv),
    forget: () => environments.clear(),
  };
}

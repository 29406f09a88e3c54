import type { FileClient } from '@salt-ts/catalog/internal';

/**
 * For one job: looks for each file once, until the job changes the host. A thousand states may share one template.
 * That a file is absent is not remembered, since a template's command may yet make it.
 */
export function rememberingFileClient(files: FileClient): FileClient {
  const kept = {
    paths: new Map<string, string>(),
    sources: new Map<string, Awaited<ReturnType<FileClient['readSource']>>>(),
  };
  const remembering =
    <T>(known: Map<string, T | undefined>, find: (path: string, saltenv: string) => Promise<T | undefined>) =>
    async (path: string, saltenv: string): Promise<T | undefined> => {
      const key = `${saltenv}\0${path}`;
      return known.get(key) ?? known.set(key, await find(path, saltenv)).get(key);
    };
  return {
    ...files,
    localPath: remembering<string>(kept.paths, (path, saltenv) => files.localPath(path, saltenv)),
    readSource: remembering(kept.sources, (path, saltenv) => files.readSource(path, saltenv)),
    forget() {
      kept.paths.clear();
      kept.sources.clear();
      files.forget?.();
    },
  };
}

import fs from 'node:fs';
import path from 'node:path';
import { sandbox } from '../../../test/support/sandbox.js';
import { examine, type ExamineOptions } from '../src/index.js';

export const ROOTS = 'file_roots: {base: ["@ROOT@/salt"]}\npillar_roots: {base: ["@ROOT@/pillar"]}\n';

/** A folder with `etc`, `salt` and `pillar`. In a file's text, `@ROOT@` stands for the folder. */
export function site(files: Record<string, string>) {
  const box = sandbox(files);
  const { root } = box;
  fs.mkdirSync(box.path('etc'), { recursive: true });
  const report = (options: ExamineOptions = {}) =>
    examine({ configDir: box.path('etc'), parts: ['config', 'trees'], ...options });
  /** Each verdict as `status kind name file:line`. */
  const verdicts = async (options?: ExamineOptions) =>
    (await report(options)).findings.flatMap(({ status, kind, name, places }) =>
      places.map(({ file, line }) => `${status} ${kind} ${name} ${path.relative(root, file)}${line ? `:${line}` : ''}`),
    );
  const faults = async (options?: ExamineOptions) =>
    (await verdicts(options)).filter((one) => !one.startsWith('works'));
  return { root, report, verdicts, faults };
}

/** A master that serves these files. */
export const tree = (files: Record<string, string>) => site({ 'etc/master': ROOTS, ...files });

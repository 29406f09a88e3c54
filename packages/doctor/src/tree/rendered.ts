import { resolve } from 'node:path';
import type { Span } from '@salt-ts/core/internal';
import { rememberingFileClient } from '@salt-ts/fileserver/internal';
import { lintProject, openProject } from '@salt-ts/state-compiler/internal';
import type { Scope } from './tree.js';

/** Faults that say more of the made-up minion, or of a tree that was not read, than of salt-ts. */
const OF_THE_TREE = 'it fails for a made-up minion, and may fail under Salt too; salt-ts lint tells more';

/** The rules whose messages name a function or a state. */
const NAMING = new Set(['host-call', 'unsupported', 'unknown-function']);

/** Renders the tree as lint does. That finds the names which a template works out, and what fails only in a render. */
export async function checkRendered({ tree, findings, names }: Scope): Promise<void> {
  const { fileRoots, pillarRoots, files, pillarFiles, opts } = tree;
  if (fileRoots.size + pillarRoots.size === 0) return;
  const faults = await findings.attempt('file', 'trees', undefined, () => {
    const options = new Map([...opts].filter(([key]) => key !== '__role' && key !== 'ext_pillar'));
    const project = openProject({ fileRoots, pillarRoots, options, rules: new Map([['unsupported', 'warning']]) });
    // Lint follows no link out of a checkout. A master does.
    return lintProject({
      ...project,
      files: rememberingFileClient(files),
      pillarFiles: rememberingFileClient(pillarFiles),
    });
  });
  for (const fault of faults ?? []) {
    const { code, severity, message } = fault;
    const span: Span = { ...fault.span, source: { ...fault.span.source, file: resolve(fault.span.source.file) } };
    if (findings.hasFaultAt(span)) continue;
    const name = /(?<=^|[ "])\w+\.\w+(?=$|[ ",])/.exec(message)?.[0];
    const argument = /support "(\w+)"/.exec(message)?.[1];
    if (severity === 'error') findings.add('warning', { kind: 'file', name: code, message: OF_THE_TREE }, span);
    else if (name === undefined || !NAMING.has(code)) continue;
    else if (argument === undefined)
      await names.use(/ (?:the|no) state /.test(message) ? 'state' : 'function', name, span);
    else findings.addDiagnostic('unsupported', 'argument', `${name}:${argument}`, { ...fault, span });
  }
}

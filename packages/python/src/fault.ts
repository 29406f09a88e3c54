import { readFileSync } from 'node:fs';
import { SaltError, type Source, type Span } from '@salt-ts/core/internal';

/** An exception, as the helper tells of it. */
export interface Fault {
  /** Its class, and then the bases of that. */
  readonly types: readonly string[];
  readonly message: string;
  /** Outermost first. */
  readonly frames: readonly (readonly [file: string, line: number])[];
  /** The module that could not be imported. */
  readonly module: string | null;
}

export interface Whereabouts {
  readonly program: string;
  /** The texts that were sent to be run. */
  readonly sources?: readonly Source[] | undefined;
  /** Where the copies of the tree's folders are. */
  readonly folder: string;
}

const MOST_CALLERS = 10;

/** Puts the error at the innermost line of the tree's own code. The lines of libraries would only hide it. */
export function errorOf(fault: Fault, whereabouts: Whereabouts): SaltError {
  const { types, message, frames, module } = fault;
  const spans = frames.slice(-200).flatMap(([file, line]) => {
    const source = sourceOf(file, whereabouts);
    return source ? [lineOf(source, line)] : [];
  });
  const [span, ...chain] = spans.reverse().slice(0, 1 + MOST_CALLERS);
  const text = types.includes('SaltException') && message ? message : [types[0], message].filter(Boolean).join(': ');
  if (!types.includes('ImportError')) return new SaltError('python-error', text, { span, chain });
  const help = /^salt\b/.test(module ?? '')
    ? 'docs/python.md lists the parts of Salt that can be imported'
    : `install it for ${whereabouts.program}, or set python_executable to a Python that has it`;
  return new SaltError('python-import', text, { span, chain, help });
}

function sourceOf(file: string, { sources, folder }: Whereabouts): Source | undefined {
  const sent = sources?.find((source) => source.file === file);
  if (sent) return sent;
  if (!file.startsWith(`${folder}/`)) return undefined;
  const shown = `salt://_${file.slice(folder.length + 1)}`;
  try {
    return { file: shown, text: readFileSync(file, 'utf8') };
  } catch {
    // A sync has removed it since.
    return { file: shown, text: '' };
  }
}

function lineOf(source: Source, line: number): Span {
  const lines = source.text.split('\n');
  const offset = lines.slice(0, line - 1).reduce((sum, text) => sum + text.length + 1, 0);
  const text = lines[line - 1] ?? '';
  return { source, start: offset + text.length - text.trimStart().length, end: offset + text.trimEnd().length };
}

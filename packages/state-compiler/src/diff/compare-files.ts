import { type Dict, diagnosticsOf, positionOf, truthy } from '@salt-ts/core/internal';
import { fieldOf } from '../graph/index.js';
import { hidesChanges, PILLAR_ARGUMENTS } from './arguments.js';
import { maskedHunks } from './lines.js';
import { type ManagedFile, managedFiles } from './managed-files.js';
import type { FileChange } from './report.js';
import type { Masker } from './secrets.js';
import type { Side } from './side.js';

const LARGEST_SHOWN = 2 ** 20;

/** A state at one revision. */
export interface Version {
  readonly side: Side;
  readonly chunk: Dict;
}

/** `key` is equal for equal content. Without `text`, `note` says why it cannot be shown. */
interface Content {
  readonly key: string;
  readonly text?: string;
  readonly note?: string;
  readonly fault?: unknown;
}

/** Compares the files of one minion's states between two revisions. */
export class FileComparer {
  /** What keeps files from being rendered on both sides, so that a change to them would go unseen. */
  readonly faults: unknown[] = [];

  constructor(private readonly masker: () => Masker) {}

  async compare(before: Version | undefined, after: Version): Promise<FileChange[]> {
    const [olds, news] = [before ? await listed(before) : [], await listed(after)];
    // A state has one file, which may have been renamed, unless it copies a folder.
    const isSingle = olds.length === 1 && news.length === 1 && after.chunk.get('fun') !== 'recurse';
    const left = new Map(olds.map((file) => [isSingle ? (news[0]?.path ?? '') : file.path, file]));
    const changes: FileChange[] = [];
    for (const file of news) {
      const old = left.get(file.path);
      left.delete(file.path);
      const was = before && old && (await contentOf(before, old));
      const now = await contentOf(after, file);
      if (was?.key !== now.key) changes.push(this.#describe(file.path, was, now, hiddenBy(before, after)));
      else if (now.fault) this.faults.push(now.fault);
    }
    for (const path of left.keys()) changes.push({ path: this.masker().mask(path), change: 'removed' });
    return changes;
  }

  #describe(path: string, was: Content | undefined, now: Content, hidden: string | undefined): FileChange {
    const mask = (text: string): string => this.masker().mask(text);
    const head = { path: mask(path), change: was ? 'altered' : 'added' } as const;
    if (hidden !== undefined && !now.fault) return { ...head, note: `hidden because of ${hidden}` };
    if (now.text === undefined) return { ...head, note: mask(now.note ?? '') };
    if (was && was.text === undefined) return { ...head, note: mask(`before: ${was.note}`) };
    return { ...head, diff: maskedHunks(was?.text ?? '', now.text, mask) };
  }
}

type Listed = ManagedFile | { readonly path: string; readonly fault: unknown };

function listed({ side, chunk }: Version): Promise<Listed[]> {
  return managedFiles(chunk, side.inputs).catch((fault: unknown) => [{ path: fieldOf(chunk, 'name'), fault }]);
}

async function contentOf(version: Version, file: Listed): Promise<Content> {
  if ('fault' in file) return failed(file.fault);
  const isCopy = 'served' in file && !truthy(version.chunk.get('template'));
  const info = isCopy ? await version.side.inputs.files.info(file.served.path, file.served.saltenv) : undefined;
  const opaque = { key: info?.sha256 ?? '', note: `not text, or too large to show: ${info?.size} bytes` };
  if (info && info.size > LARGEST_SHOWN) return opaque;
  try {
    const text = await version.side.contentOf(version.chunk, file);
    return info && text.includes('\0') ? opaque : { key: `text ${text}`, text };
  } catch (fault) {
    return info && diagnosticsOf(fault)[0]?.code === 'bad-encoding' ? opaque : failed(fault);
  }
}

function failed(fault: unknown): Content {
  const { message, span } = diagnosticsOf(fault)[0] ?? {};
  const note = `cannot be rendered: ${message}${span ? ` (line ${positionOf(span).line})` : ''}`;
  // A template that fails on both sides may still have been edited.
  return { key: `${note} ${span?.source.text}`, note, fault };
}

function hiddenBy(...versions: (Version | undefined)[]): string | undefined {
  const chunks = versions.flatMap((version) => version?.chunk ?? []);
  if (chunks.some(hidesChanges)) return 'show_changes: False';
  return PILLAR_ARGUMENTS.find((argument) => chunks.some((chunk) => truthy(chunk.get(argument))));
}

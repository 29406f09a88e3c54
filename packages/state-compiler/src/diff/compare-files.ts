import { type Dict, diagnosticsOf, positionOf, truthy } from '@salt-ts/core/internal';
import { fieldOf } from '../graph/index.js';
import { hidesChanges, PILLAR_ARGUMENTS } from './arguments.js';
import { identical } from './identical.js';
import { maskedHunks } from './lines.js';
import { type ManagedFile, managedFiles } from './managed-files.js';
import type { FileChange } from './report.js';
import type { Masker } from './secrets.js';
import type { Side } from './side.js';

const LARGEST_SHOWN = 2 ** 20;
/** Without these words a template has no way to another file or to a function. */
const REACHES_OUT = /import|include|extends|salt(?!env)|show_full_context/;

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
  /** What kept files from being rendered. */
  readonly faults: unknown[] = [];
  readonly #samePillar: boolean;
  readonly #sameRest: boolean;
  readonly #inert = new Map<string, boolean>();

  constructor(
    before: Side,
    after: Side,
    private readonly masker: () => Masker,
    private readonly reuses: boolean,
  ) {
    const same = (part: 'grains' | 'pillar' | 'opts'): boolean => identical(before.inputs[part], after.inputs[part]);
    this.#samePillar = same('pillar');
    this.#sameRest = same('grains') && same('opts');
  }

  async compare(before: Version | undefined, after: Version, sameArguments: boolean): Promise<FileChange[]> {
    const [olds, news] = [before ? await listed(before) : [], await listed(after)];
    // A state has one file, which may have been renamed, unless it copies a folder.
    const isSingle = olds.length === 1 && news.length === 1 && after.chunk.get('fun') !== 'recurse';
    const left = new Map(olds.map((file) => [isSingle ? (news[0]?.path ?? '') : file.path, file]));
    const changes: FileChange[] = [];
    for (const file of news) {
      const old = left.get(file.path);
      left.delete(file.path);
      if (before && old && sameArguments && (await this.#cannotDiffer(before, old, after, file))) continue;
      const was = before && old && (await contentOf(before, old));
      const now = await contentOf(after, file);
      if (now.fault) this.faults.push(now.fault);
      if (was?.key !== now.key) changes.push(this.#describe(file.path, was, now, hiddenBy(before, after)));
    }
    for (const path of left.keys()) changes.push({ path: this.masker().mask(path), change: 'removed' });
    return changes;
  }

  /** True when both sides would run the same self-contained template on the same data, so that neither has to. */
  async #cannotDiffer(before: Version, old: Listed, after: Version, file: Listed): Promise<boolean> {
    if (!('served' in old && 'served' in file)) return false;
    const [was, now] = [await infoOf(before, old), await infoOf(after, file)];
    if (!now || was?.sha256 !== now.sha256 || old.url !== file.url) return false;
    if (!truthy(after.chunk.get('template'))) return true;
    if (!this.reuses || !this.#sameRest) return false;
    if (!identical(before.side.accumulators.get(file.path), after.side.accumulators.get(file.path))) return false;
    let inert = this.#inert.get(now.sha256);
    if (inert === undefined) {
      const source = await after.side.sourceOf(file).catch(() => undefined);
      inert = !!source && !REACHES_OUT.test(source.text) && (this.#samePillar || !source.text.includes('pillar'));
      this.#inert.set(now.sha256, inert);
    }
    return inert;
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

function infoOf(
  { side }: Version,
  { served }: Extract<ManagedFile, { url: string }>,
): Promise<{ sha256: string; size: number } | undefined> {
  return side.inputs.files.info(served.path, served.saltenv);
}

async function contentOf(version: Version, file: Listed): Promise<Content> {
  if ('fault' in file) return failed(file.fault);
  const isCopy = 'served' in file && !truthy(version.chunk.get('template'));
  const info = isCopy ? await infoOf(version, file) : undefined;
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
  const [{ message = '', span = undefined } = {}] = diagnosticsOf(fault);
  const note = `cannot be rendered: ${message}${span ? ` (line ${positionOf(span).line})` : ''}`;
  // A template that fails on both sides may still have been edited.
  return { key: `${note} ${span?.source.text}`, note, fault };
}

function hiddenBy(...versions: (Version | undefined)[]): string | undefined {
  const chunks = versions.flatMap((version) => version?.chunk ?? []);
  if (chunks.some(hidesChanges)) return 'show_changes: False';
  return PILLAR_ARGUMENTS.find((argument) => chunks.some((chunk) => truthy(chunk.get(argument))));
}

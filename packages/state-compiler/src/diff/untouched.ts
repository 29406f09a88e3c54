import { type Dict, truthy } from '@salt-ts/core/internal';
import { parseSaltUrl } from '@salt-ts/fileserver/internal';
import { saltenvOf } from '../graph/index.js';
import { identical } from './identical.js';
import type { Side } from './side.js';

/** Without these words a template has no way to another file or to a function. */
const REACHES_OUT = /import|include|extends|salt(?!env)|show_full_context/;
/** Each mention of the pillar, with the key when one is plainly written. */
const PILLAR_USE = /pillar(?:\[["'](\w+)["']\]|\.get\(["'](\w+)["'][,)]|\.([a-z]\w*)(?![^\s.[|}),]))?/gi;
const DICT_METHOD = /^(?:get|items|keys|values|copy|pop|popitem|setdefault|update|clear|fromkeys|iter.*)$/;
const OTHER_CONTENT = ['contents', 'contents_pillar', 'contents_grains', 'sources'];

/** Tells which files cannot differ between two revisions, so that neither side has to render them. */
export class UntouchedFiles {
  readonly #sameHost: boolean;
  readonly #samePillar: boolean;
  readonly #verdicts = new Map<string, boolean>();

  constructor(
    private readonly before: Side,
    private readonly after: Side,
  ) {
    const same = (part: 'grains' | 'pillar' | 'opts'): boolean => identical(before.inputs[part], after.inputs[part]);
    this.#sameHost =
      same('grains') && same('opts') && identical(new Map(before.accumulators), new Map(after.accumulators));
    this.#samePillar = same('pillar');
  }

  /** For a state that has the same arguments on both sides. False means only that it must be rendered. */
  has(chunk: Dict): boolean | Promise<boolean> {
    const source = chunk.get('source');
    if (chunk.get('fun') !== 'managed' || typeof source !== 'string') return false;
    if (OTHER_CONTENT.some((argument) => chunk.has(argument))) return false;
    const [saltenv, isTemplate] = [saltenvOf(chunk), truthy(chunk.get('template'))];
    const key = `${isTemplate} ${saltenv} ${source}`;
    return (
      this.#verdicts.get(key) ??
      this.#judge(source, saltenv, isTemplate)
        .catch(() => false)
        .then((verdict) => (this.#verdicts.set(key, verdict), verdict))
    );
  }

  async #judge(url: string, ownSaltenv: string, isTemplate: boolean): Promise<boolean> {
    const { path, saltenv } = parseSaltUrl(url, ownSaltenv) ?? {};
    if (path === undefined || saltenv === undefined) return false;
    const [was, now] = [
      await this.before.inputs.files.info(path, saltenv),
      await this.after.inputs.files.info(path, saltenv),
    ];
    if (!now || was?.sha256 !== now.sha256) return false;
    if (!isTemplate) return true;
    const text = (await this.after.inputs.files.readSource(path, saltenv))?.text;
    return text !== undefined && this.#sameHost && !REACHES_OUT.test(text) && this.#seesSamePillar(text);
  }

  #seesSamePillar(text: string): boolean {
    if (this.#samePillar) return true;
    return [...text.matchAll(PILLAR_USE)].every(([, item, got, attribute]) => {
      const key = item ?? got ?? attribute;
      if (key === undefined || DICT_METHOD.test(attribute ?? '')) return false;
      return identical(this.before.inputs.pillar.get(key), this.after.inputs.pillar.get(key));
    });
  }
}

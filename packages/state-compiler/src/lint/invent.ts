import { type Dict, isDict, type Value } from '@salt-ts/core/internal';
import type { Matcher } from '@salt-ts/targeting/internal';
import { completeGrains } from '../offline/systems.js';
import type { MinionSettings } from '../offline/types.js';

const LETTERS = new Map([
  ['pcre', 'E@'],
  ['list', 'L@'],
  ['ipcidr', 'S@'],
  ['grain', 'G@'],
  ['grain_pcre', 'P@'],
  ['pillar', 'I@'],
  ['pillar_exact', 'I@'],
  ['pillar_pcre', 'J@'],
  ['glob', ''],
]);

/** A minion like `base` that a target matches, such as `web1` for `web*`. Undefined when none is found. */
export function inventMinion(matcher: Matcher, base: MinionSettings): MinionSettings | undefined {
  const { expression, type } = matcher.standalone;
  const letter = LETTERS.get(type);
  const text = [expression].flat().join(letter === undefined ? ' ' : ',');
  const branches =
    letter === undefined
      ? text.split(/\s+or\s+/).map((branch) => branch.replace(/\bnot\s+(?:\([^)]*\)|\S+)/g, '').split(/\s+/))
      : [[letter + text]];
  return branches
    .map((terms) => minionFor(terms, base))
    .find(({ id, grains, pillar = new Map() }) => matcher.matches({ id, grains, pillar }));
}

function minionFor(terms: readonly string[], base: MinionSettings): MinionSettings {
  let { id } = base;
  const [grains, pillar]: [Dict, Dict] = [new Map(), new Map()];
  for (const term of terms.filter((one) => !/^(?:and|\(|\)|\*|)$/.test(one))) {
    const [, letter = '', pattern = term] = /^([ELSGPIJ])@(.*)/s.exec(term) ?? [];
    const sample = /[EPJ]/.test(letter) ? sampleOfRegex(pattern) : sampleOfGlob(pattern);
    if (letter === 'S') grains.set('ipv4', [sample.replace(/\/.*/, '')]);
    else if (/[GPIJ]/.test(letter)) setPath(/[GP]/.test(letter) ? grains : pillar, sample.split(':'));
    else id = sample.replace(/,.*/, '');
  }
  if (!grains.has('os') && !grains.has('os_family')) grains.set('os_family', base.grains.get('os_family') ?? null);
  return { ...base, id, grains: completeGrains(id, grains), pillar: pillar.size > 0 ? pillar : undefined };
}

/** A key in the plural, such as `roles`, gets a list. */
function setPath(data: Dict, [key = '', ...rest]: readonly string[]): void {
  const [value = ''] = rest;
  const known = data.get(key);
  if (rest.length > 1) {
    const inner: Dict = isDict(known) ? known : new Map();
    data.set(key, inner);
    setPath(inner, rest);
  } else if (/^osmajorrelease$/.test(key)) data.set(key, Number(value));
  else if (key.endsWith('s') && key !== 'os')
    data.set(key, [...(Array.isArray(known) ? known : ([] as Value[])), value]);
  else data.set(key, /^true$/i.test(value) || value);
}

function sampleOfGlob(glob: string): string {
  return glob.replace(/\[([^!\]])[^\]]*\]/g, '$1').replace(/[*?]/g, '1');
}

/** Good for the patterns that top files hold. The caller checks the result against the target. */
function sampleOfRegex(pattern: string): string {
  return pattern
    .replace(/\((?:\?:)?([^()|]*)[^()]*\)/g, '$1')
    .replace(/\|.*|^\^|\$$/g, '')
    .replace(/\[([^^\]])[^\]]*\]/g, '$1')
    .replace(/\\[dw]|(?<!\\)\.(?=[*+])/g, '1')
    .replace(/(.)\{(\d{1,2})(?:,\d*)?\}/g, (_, char: string, count: string) => char.repeat(Number(count)))
    .replace(/[*+?\\]/g, '');
}

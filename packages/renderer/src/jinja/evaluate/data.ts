import { deepCopy, type Source, type Value } from '@salt-ts/core/internal';
import { checkMarks } from '../../claims/check.js';
import { loadJson, loadYaml } from '../../yaml/index.js';
import type { DataFormat } from '../syntax/nodes.js';
import { TextCache } from '../text-cache.js';
import type { Output } from './output.js';
import type { Rendering } from './rendering.js';

/** Every SLS of a formula imports the same defaults, and copying is much quicker than parsing. */
const parsedYaml = new TextCache<Value>();

/** Reads what a `load_*` or `import_*` tag rendered. */
export function loadData(format: DataFormat, output: Output, { claims }: Rendering): Value {
  if (format === 'text') return output.text;
  const rendered = { file: output.source.file, text: output.text };
  try {
    if (claims) checkMarks(rendered, output.marks(claims));
    const data = format === 'json' ? loadJson(rendered) : loadYamlAgain(rendered);
    claims?.noteParsed(output.text, data);
    return data;
  } catch (error) {
    throw output.relocate(error, rendered);
  }
}

function loadYamlAgain(source: Source): Value {
  // An alias shares its anchor's value, and a copy would not.
  if (source.text.includes('&') && source.text.includes('*')) return loadYaml(source);
  return deepCopy(parsedYaml.get(source.text, () => loadYaml(source)));
}

import { truthy, wrapText } from '@salt-ts/core/internal';
import { dumpPython } from '../../yaml/index.js';
import { toInteger, toText, valueError } from '../python/arguments.js';
import { splitLines } from '../python/text.js';
import { filter, type FilterTable } from '../signature.js';

export default {
  pprint: filter(['value'], ([value]) => dumpPython(value)),
  wordwrap: filter(
    ['s', 'width?', 'break_long_words?', 'wrapstring?', 'break_on_hyphens?'],
    ([value, given = 79, breakWords = true, glue, breakHyphens = true]) => {
      const width = toInteger(given, 'the width');
      if (width < 1) throw valueError('the width must be at least 1');
      const options = { breakLongWords: truthy(breakWords), breakOnHyphens: truthy(breakHyphens) };
      const newline = toText(glue ?? '\n');
      return splitLines(toText(value, 'what is wrapped'))
        .map((paragraph) => wrapText(paragraph, width, options).join(newline))
        .join(newline);
    },
  ),
} satisfies FilterTable;

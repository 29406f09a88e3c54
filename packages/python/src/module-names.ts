const VIRTUAL_BODY = /^def __virtual__\b.*(?:\n(?:[ \t#].*)?$)*/m;
const WORD_IN_QUOTES = /["'](\w+)["']/g;

/**
 * The names that a file may load as, read without running it: its own, and those that `__virtual__` may return. Too
 * many only cost a start of Python.
 */
export function moduleNamesIn(stem: string, source: string): string[] {
  const text = source.replaceAll('\r\n', '\n');
  const returned = VIRTUAL_BODY.exec(text)?.[0].match(/\breturn\b(?:[^\n(]*\([^)]*\))?.*/g) ?? [];
  const variables = new Set(['__virtualname__', '__virtual_aliases__', ...(returned.join(' ').match(/\w+/g) ?? [])]);
  const assigned = Array.from(text.matchAll(/^[ \t\uFEFF]*(\w+)[ \t]*(?::[^=\n]*)?=(?!=)\s*([([][^)\]]*|.*)/gm))
    .filter(([, variable = '']) => variables.has(variable))
    .map(([, , value]) => value);
  const quoted = [...returned, ...assigned].join('\n').matchAll(WORD_IN_QUOTES);
  return [...new Set([stem, ...Array.from(quoted, ([, word = '']) => word)])];
}

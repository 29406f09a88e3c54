export type ScalarStyle = 'plain' | "'" | '"' | '|' | '>';

export interface ScalarPlace {
  readonly inFlow: boolean;
  readonly isKey: boolean;
  readonly allowUnicode: boolean;
}

export const LINE_BREAK = /[\n\r\x85\u2028\u2029]/;

const UNPRINTABLE = /[^\n -~\xa0-\ud7ff\ue000-\ufefe\uff00-\ufffd]/;
const NOT_ASCII = /[^\n -~]/;
const LOOKS_LIKE_SYNTAX = /^(?:---|\.\.\.|[ #,[\]{}&*!|>'"%@`]|[-?](?: |$))|:(?: |$)| #| $/;
const FLOW_SYNTAX = /[,?[\]{}:]/;
const SPACE_THEN_BREAK = / [\n\u2028\u2029]/;
const BREAK_THEN_SPACE = /[\n\u2028\u2029] /;

/** The wanted style if it can hold the text in this place, or else the lightest quotes that can. */
export function chooseStyle(
  text: string,
  wanted: ScalarStyle,
  { inFlow, isKey, allowUnicode }: ScalarPlace,
): ScalarStyle {
  if (wanted === '"' || (allowUnicode ? UNPRINTABLE : NOT_ASCII).test(text) || SPACE_THEN_BREAK.test(text)) return '"';
  if (wanted === '|' || wanted === '>') return inFlow || isKey || text === '' || text.endsWith(' ') ? '"' : wanted;
  if (LINE_BREAK.test(text)) return BREAK_THEN_SPACE.test(text) ? '"' : "'";
  const needsQuotes = LOOKS_LIKE_SYNTAX.test(text) || (inFlow && FLOW_SYNTAX.test(text));
  return wanted === 'plain' && !needsQuotes ? 'plain' : "'";
}

import { float, int, type Value } from '@salt-ts/core/internal';

const ESCAPE = /\\(?:([0-7]{1,3})|x([\da-fA-F]{2})|u([\da-fA-F]{4})|U([\da-fA-F]{8})|([^]))/g;
const NAMED_ESCAPES = new Map(
  Object.entries({ a: '\x07', b: '\b', f: '\f', n: '\n', r: '\r', t: '\t', v: '\v', '\n': '' }),
);

/** The text between a string literal's quotes. An unknown escape keeps its backslash; a broken one is refused. */
export function unescapeString(body: string, refuse: (escape: string) => never): string {
  if (!body.includes('\\')) return body;
  return body.replace(ESCAPE, (whole, octal?: string, x?: string, u?: string, wide?: string, letter?: string) => {
    if (letter === undefined) {
      const code = octal ? parseInt(octal, 8) : parseInt(x ?? u ?? wide ?? '', 16);
      return code > 0x10ffff ? refuse(whole) : String.fromCodePoint(code);
    }
    if ('xuUN'.includes(letter)) refuse(whole);
    return NAMED_ESCAPES.get(letter) ?? (`\\'"`.includes(letter) ? letter : whole);
  });
}

export function numberLiteral(text: string): Value {
  const digits = text.replaceAll('_', '');
  if (/^\d+[.e]/i.test(digits)) return float(Number(digits));
  return digits.length < 12 ? Number(digits) : int(BigInt(digits));
}

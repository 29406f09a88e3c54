/** The flags of Python's `re`, with Python's values. */
export const RegexFlag = {
  IGNORECASE: 2,
  LOCALE: 4,
  MULTILINE: 8,
  DOTALL: 16,
  UNICODE: 32,
  VERBOSE: 64,
  ASCII: 256,
} as const;

/** The flag for a letter of `(?aimsux)`, or for a name such as `I` or `MULTILINE`, in either case. */
export function regexFlagNamed(name: string): number | undefined {
  const upper = name.toUpperCase();
  const full = upper === 'S' ? 'DOTALL' : upper === 'X' ? 'VERBOSE' : upper;
  const isShort = full.length === 1 && 'AILMU'.includes(full);
  return Object.entries(RegexFlag).find(([known]) => (isShort ? known.startsWith(full) : known === full))?.[1];
}

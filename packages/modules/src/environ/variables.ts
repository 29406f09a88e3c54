import { type Dict, SaltError, str, typeName, type Value } from '@salt-ts/core/internal';

export interface Setting {
  readonly false_unsets: boolean;
  readonly clear_all?: boolean;
}

/** The value that each variable is to have. Null unsets it. */
export function wantedVariables(given: Dict, { false_unsets, clear_all }: Setting): Map<string, string | null> {
  const cleared: [Value, Value][] = clear_all ? Object.keys(process.env).map((name) => [name, false]) : [];
  const wanted = new Map<string, string | null>();
  for (const [key, value] of [...cleared, ...given]) {
    const name = str(key);
    if (!/^[^=\0]+$/.test(name)) throw new SaltError('invalid-argument', `"${name}" cannot be the name of a variable`);
    if (typeof value !== 'string' && value !== false) {
      throw new SaltError('invalid-argument', `${name} must be set to text or False, not this ${typeName(value)}`, {
        help: 'quote the value',
      });
    }
    wanted.set(name, value === false ? (false_unsets ? null : '') : value);
  }
  return wanted;
}

export function readVariable(name: string): string | undefined {
  return Object.hasOwn(process.env, name) ? process.env[name] : undefined;
}

export function setVariables(wanted: Map<string, string | null>): Map<string, string | null> {
  for (const [name, value] of wanted) {
    if (value === null) delete process.env[name];
    else process.env[name] = value;
  }
  return wanted;
}

export const NOT_KEPT =
  "update_minion has no effect: the variables last until this job ends. Set them in the minion's service.";

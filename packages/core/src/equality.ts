import { type Dict, numeric, PyObject, Tuple, type Value } from './values.js';

/** Python's `==`. */
export function equals(left: Value, right: Value): boolean {
  if (left === right) return true;
  if (left instanceof PyObject) return left.equals(right);
  if (right instanceof PyObject) return right.equals(left);
  if (Array.isArray(left)) {
    if (!Array.isArray(right) || left instanceof Tuple !== right instanceof Tuple) return false;
    return left.length === right.length && left.every((item, index) => equals(item, right[index] ?? null));
  }
  if (left instanceof Map) return right instanceof Map && dictsEqual(left, right);
  if (left instanceof Uint8Array) {
    return right instanceof Uint8Array && left.length === right.length && left.every((byte, i) => byte === right[i]);
  }
  const [a, b] = [numeric(left), numeric(right)];
  // Loose equality compares a number with a bigint by value.
  return a !== undefined && b !== undefined && a == b;
}

function dictsEqual(left: Dict, right: Dict): boolean {
  if (left.size !== right.size) return false;
  for (const [key, value] of left) {
    const other = dictGet(right, key);
    if (other === undefined || !equals(value, other)) return false;
  }
  return true;
}

/** The key under which `dict` holds `key`: to Python `1`, `1.0` and `True` are one key, and so are equal tuples. */
function storedKey(dict: Dict, key: Value): Value {
  if (typeof key === 'string' || key === null || dict.has(key)) return key;
  // Other numbers skip the scan, so that a large dict with int keys fills in linear time.
  if (typeof key === 'number' && key !== 0 && key !== 1 && dict.size > 64) return key;
  for (const candidate of dict.keys()) {
    if (typeof candidate !== 'string' && equals(candidate, key)) return candidate;
  }
  return key;
}

export function dictGet(dict: Dict, key: Value): Value | undefined {
  return dict.get(storedKey(dict, key));
}

export function dictHas(dict: Dict, key: Value): boolean {
  return dict.has(typeof key === 'string' ? key : storedKey(dict, key));
}

export function dictSet(dict: Dict, key: Value, value: Value): void {
  dict.set(storedKey(dict, key), value);
}

export function dictDelete(dict: Dict, key: Value): boolean {
  return dict.delete(storedKey(dict, key));
}

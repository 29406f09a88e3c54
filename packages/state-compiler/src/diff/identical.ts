import { Float, isOrdered, PyObject, Tuple, type Value } from '@salt-ts/core/internal';

/** Stricter than `==`: whether no template could tell the two apart, by type or by the order of keys. */
export function identical(left: Value | undefined, right: Value | undefined): boolean {
  if (Object.is(left, right)) return true;
  if (typeof left !== 'object' || typeof right !== 'object') return false;
  if (left instanceof Map) {
    if (!(right instanceof Map) || left.size !== right.size || isOrdered(left) !== isOrdered(right)) return false;
    const keys = right.keys();
    for (const [key, value] of left) {
      const other = keys.next().value as Value;
      if (!identical(key, other) || !identical(value, right.get(other))) return false;
    }
    return true;
  }
  if (Array.isArray(left)) {
    if (!Array.isArray(right) || left.length !== right.length) return false;
    return left instanceof Tuple === right instanceof Tuple && left.every((item, at) => identical(item, right[at]));
  }
  if (left instanceof Float) return right instanceof Float && Object.is(left.value, right.value);
  if (left instanceof Uint8Array) return right instanceof Uint8Array && Buffer.compare(left, right) === 0;
  return left instanceof PyObject && right instanceof PyObject && left.repr() === right.repr();
}

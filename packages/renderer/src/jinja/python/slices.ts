import { Tuple, tuple, type Value } from '@salt-ts/core/internal';
import { Range } from '../objects/sequences.js';
import { refuse, toInteger, valueError } from './arguments.js';
import { characters } from './text.js';

/** `target[start:stop:step]`, where a bound that was left out is None. */
export function slice(target: Value, bounds: readonly Value[]): Value {
  if (typeof target === 'string') {
    const units = characters(target);
    const { start, stop, step } = indexes(units.length, bounds);
    if (typeof units === 'string' && step === 1) return units.slice(start, stop);
    return pick(units, bounds).join('');
  }
  if (Array.isArray(target)) return target instanceof Tuple ? tuple(pick(target, bounds)) : pick(target, bounds);
  if (target instanceof Uint8Array) return Uint8Array.from(pick(target, bounds));
  if (!(target instanceof Range)) refuse(target, 'what is sliced', 'a list or string');
  const { start, stop, step } = indexes(target.size(), bounds);
  return new Range(target.start + start * target.step, target.start + stop * target.step, step * target.step);
}

function pick<T>(items: ArrayLike<T>, bounds: readonly Value[]): T[] {
  return indexes(items.length, bounds)
    .items()
    .map((index) => items[index] as T);
}

function indexes(length: number, bounds: readonly Value[]): Range {
  const [start, stop, step = 1] = bounds.map((bound) =>
    bound === null ? undefined : toInteger(bound, 'a slice bound'),
  );
  if (step === 0) throw valueError('the step of a slice cannot be zero');
  const [low, high] = step > 0 ? [0, length] : [-1, length - 1];
  const clamp = (bound: number | undefined, fallback: number): number =>
    bound === undefined ? fallback : Math.max(low, Math.min(high, bound < 0 ? bound + length : bound));
  return new Range(clamp(start, step > 0 ? low : high), clamp(stop, step > 0 ? high : low), step);
}

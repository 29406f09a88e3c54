import { float, int, numeric, Tuple, tuple, typeName, type Value } from '@salt-ts/core/internal';
import { checkItemCount, checkTextLength, LIMITS, limitError } from '../limits.js';
import { TemplateObject } from '../objects/template-object.js';
import type { ArithmeticOperator } from '../syntax/nodes.js';
import { isIntegral, refuse, typeError, valueError } from './arguments.js';
import { isNegative } from './format-number.js';
import { formatPercent } from './format-percent.js';

export function arithmetic(operator: ArithmeticOperator, left: Value, right: Value): Value {
  const a = numeric(left);
  const b = numeric(right);
  if (a !== undefined && b !== undefined) {
    if (Number(b) === 0 && ['/', '//', '%'].includes(operator)) throw valueError('division by zero');
    if (isIntegral(left) && isIntegral(right)) return onIntegers(operator, a, b);
    return float(onFloats(operator, Number(a), Number(b)));
  }
  const result =
    onSequences(operator, left, right) ??
    (left instanceof TemplateObject ? left.operate?.(operator, right, false) : undefined) ??
    (right instanceof TemplateObject ? right.operate?.(operator, left, true) : undefined);
  if (result !== undefined) return result;
  const types = `${typeName(left)} and ${typeName(right)}`;
  if (operator === '+' && (typeof left === 'string' || typeof right === 'string')) {
    throw typeError(`"+" cannot concatenate ${types}`, '"~" turns both sides into text and joins them');
  }
  throw typeError(`"${operator}" does not work on ${types}`);
}

export function signed(sign: '+' | '-', value: Value): Value {
  const size = numeric(value) ?? refuse(value, `the value after "${sign}"`, 'a number');
  if (isIntegral(value)) return onIntegers(sign, 0, size);
  return float(sign === '-' ? -Number(size) : Number(size));
}

function onIntegers(operator: ArithmeticOperator, a: number | bigint, b: number | bigint): Value {
  // JavaScript's power of a negative exponent can be off in the last digit.
  if (operator === '**' && b < 0 && b > -64) return arithmetic('/', 1, onIntegers('**', a, -b));
  if (operator === '/' || (operator === '**' && b < 0)) return float(onFloats(operator, Number(a), Number(b)));
  if (typeof a === 'number' && typeof b === 'number' && operator !== '**') {
    const result = onFloats(operator, a, b);
    // Adding zero turns -0 into 0.
    if (Number.isSafeInteger(result) && Math.abs(a) < 2 ** 50) return result + 0;
  }
  return int(onBigIntegers(operator, BigInt(a), BigInt(b)));
}

function onBigIntegers(operator: Exclude<ArithmeticOperator, '/'>, a: bigint, b: bigint): bigint {
  switch (operator) {
    case '+':
      return a + b;
    case '-':
      return a - b;
    case '*':
      checkBits(bitLength(a) + bitLength(b));
      return a * b;
    case '**':
      checkBits((bitLength(a) - 1) * Number(b));
      return a ** b;
    case '%':
      return ((a % b) + b) % b;
    case '//':
      return (a - onBigIntegers('%', a, b)) / b;
  }
}

export function bitLength(value: bigint): number {
  return value === 0n ? 0 : (value < 0n ? -value : value).toString(2).length;
}

function checkBits(bits: number): void {
  if (bits > LIMITS.bits) throw limitError('this integer has too many bits', LIMITS.bits);
}

function onFloats(operator: ArithmeticOperator, a: number, b: number): number {
  switch (operator) {
    case '+':
      return a + b;
    case '-':
      return a - b;
    case '*':
      return a * b;
    case '/':
      return a / b;
    case '%': {
      // The result takes the sign of the divisor.
      const rest = a % b;
      return rest === 0 ? zeroLike(b) : rest < 0 === b < 0 ? rest : rest + b;
    }
    case '//': {
      const quotient = Math.round((a - onFloats('%', a, b)) / b);
      return quotient === 0 ? zeroLike(a / b) : quotient;
    }
    case '**': {
      const power = a === 1 ? 1 : a ** b;
      if (Number.isFinite(power) || !Number.isFinite(a) || !Number.isFinite(b)) return power;
      throw valueError(a === 0 ? 'division by zero' : 'this power is not a number that a float can hold');
    }
  }
}

function zeroLike(value: number): number {
  return isNegative(value) ? -0 : 0;
}

function onSequences(operator: ArithmeticOperator, left: Value, right: Value): Value | undefined {
  if (operator === '%') return typeof left === 'string' ? formatPercent(left, right) : undefined;
  if (operator === '*') return isIntegral(left) ? repeated(right, left) : repeated(left, right);
  if (operator !== '+') return undefined;
  if (typeof left === 'string' && typeof right === 'string') {
    checkTextLength(left.length + right.length);
    return left + right;
  }
  if (left instanceof Uint8Array && right instanceof Uint8Array) {
    checkItemCount(left.length + right.length);
    return Uint8Array.from([...left, ...right]);
  }
  if (!Array.isArray(left) || !Array.isArray(right) || left instanceof Tuple !== right instanceof Tuple)
    return undefined;
  checkItemCount(left.length + right.length);
  return left instanceof Tuple ? tuple(left.concat(right)) : left.concat(right);
}

function repeated(sequence: Value, count: Value): Value | undefined {
  if (!isIntegral(count)) return undefined;
  const times = Math.max(0, Number(count));
  if (typeof sequence === 'string') {
    checkTextLength(sequence.length * times);
    return sequence.repeat(times);
  }
  if (!Array.isArray(sequence)) return undefined;
  const length = sequence.length * times;
  checkItemCount(length);
  const items = Array.from({ length }, (_, index) => sequence[index % sequence.length] ?? null);
  return sequence instanceof Tuple ? tuple(items) : items;
}

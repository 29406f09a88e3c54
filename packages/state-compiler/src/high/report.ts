import { type Span, str, typeName, type Value } from '@salt-ts/core/internal';
import type { Declaration, High } from './model.js';

export function refuse(high: High, code: string, message: string, span: Span | undefined, help?: string): void {
  high.diagnostics.push({ severity: 'error', code, message, span, help });
}

/** For what Salt passes over without a word. */
export function warn(high: High, code: string, message: string, span: Span | undefined, help?: string): void {
  high.diagnostics.push({ severity: 'warning', code, message, span, help });
}

/** Such as `"nginx" in SLS "web"`. */
export function named({ id, labels }: Pick<Declaration, 'id' | 'labels'>): string {
  const sls = labels.get('__sls__');
  return sls === undefined ? `"${id}"` : `"${id}" in SLS "${str(sls)}"`;
}

/** Words that follow "not". */
export function kindOf(value: Value): string {
  if (value === null) return 'empty';
  if (typeof value === 'string') return 'text';
  const name = typeName(value);
  return name === 'int' ? 'an int' : `a ${name}`;
}

import type { Diagnostic } from '@salt-ts/core/internal';
import { doubted, lineAt, warning } from './notes.js';

const SALT_RENDERERS =
  /^(?:py|pydsl|pyobjects|mako|wempy|cheetah|genshi|stateconf|yamlex|hjson|json5|toml|msgpack|dson|pass|aws_kms|gpg|nacl)$/;

/** Whether other grains or pillar could make an error go away. Bad syntax and unknown names stay what they are. */
export function dependsOnData({ code, message, help }: Diagnostic): boolean {
  if (code === 'undefined') return !message.endsWith('is not defined') || !help;
  if (code === 'yaml-syntax') return help?.includes('rendered as') ?? false;
  if (/^(?:missing-sls|template-not-found|missing-source)$/.test(code)) return !help?.startsWith('did you mean');
  return !/^(?:template-syntax|unknown-(?:filter|test|function|renderer)|bad-encoding|requisite-cycle)$/.test(code);
}

export function isMissingTarget({ code }: Diagnostic): boolean {
  return code === 'missing-requisite' || code === 'missing-extend-target';
}

/** Doubts each error that depends on data. */
export function lenient(diagnostics: readonly Diagnostic[], why: string): Diagnostic[] {
  return diagnostics.map((one) => (dependsOnData(one) ? doubted(one, why) : one));
}

/** A renderer that Salt has is no mistake, and neither is a grain that only real machines have. */
export function excused(diagnostic: Diagnostic, knowsGrains: boolean): Diagnostic {
  const { code, message, span, help } = diagnostic;
  const [, name = ''] = /"([^"]*)"/.exec(message) ?? [];
  if (code === 'unknown-renderer' && SALT_RENDERERS.test(name)) {
    return warning('unchecked-file', `this file is for the renderer "${name}", and is not checked`, span);
  }
  if (code !== 'undefined' || knowsGrains || !span || help !== undefined) return diagnostic;
  const isGrain = [`grains.${name}`, `grains['${name}']`, `grains["${name}"]`].some((one) =>
    lineAt(span).includes(one),
  );
  return isGrain ? doubted(diagnostic, 'name a minion that has this grain') : diagnostic;
}

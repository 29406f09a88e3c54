import { type Diagnostic, type Dict, didYouMean, str } from '@salt-ts/core/internal';
import { doubted, lineAt, warning } from './notes.js';

const SALT_RENDERERS =
  /^(?:py|pydsl|pyobjects|mako|wempy|cheetah|genshi|yamlex|hjson|json5|toml|msgpack|dson|pass|aws_kms|gpg|nacl)$/;

/** Whether other grains or pillar could make an error go away. Bad syntax and unknown names stay what they are. */
export function dependsOnData({ code, message, help, span }: Diagnostic): boolean {
  if (code === 'undefined') return !message.endsWith('is not defined') || !help;
  // What an expression gave may have broken the YAML.
  if (code === 'yaml-syntax') return span !== undefined && span.source.text.startsWith('{{', span.start);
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

const GRAIN_READ = /\bgrains(?:\.get(?:["']\])?\(\s*["']|\[\s*["']|\.(?!get\b))([\w-]+)/g;

/** A renderer that Salt has is no mistake. Nor is a grain that only real machines have, when `grains` are guessed. */
export function excused(diagnostic: Diagnostic, grains: Dict | undefined): Diagnostic {
  const { code, message, span } = diagnostic;
  const [, name = ''] = /"([^"]*)"/.exec(message) ?? [];
  if (code === 'unknown-renderer' && SALT_RENDERERS.test(name)) {
    return warning('unchecked-file', `this file is for the renderer "${name}", and is not checked`, span);
  }
  const release = ['oscodename', 'osfinger']
    .map((grain) => str(grains?.get(grain) ?? ''))
    .find((one) => one && message.includes(one));
  if (code === 'missing-source' && release) return doubted(diagnostic, `the tree may not be meant for ${release}`);
  if (!grains || !span || !/^(?:undefined|type-error)$/.test(code) || message.endsWith('is not defined'))
    return diagnostic;
  const known = Array.from(grains.keys(), str);
  const read = Array.from(lineAt(span).matchAll(GRAIN_READ), ([, grain = '']) => grain);
  const own = read.find((grain) => !grains.has(grain) && didYouMean(grain, known) === undefined);
  return own === undefined ? diagnostic : doubted(diagnostic, `name a minion that has the grain "${own}"`);
}

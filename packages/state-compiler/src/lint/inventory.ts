import path from 'node:path';
import type { FileClient } from '@salt-ts/catalog/internal';
import { type Diagnostic, diagnosticsOf, matchGlob, type Source } from '@salt-ts/core/internal';
import { ANY_ENVIRONMENT, isInside, resolveRelative, type SlsFile, slsNames } from '@salt-ts/fileserver/internal';
import { withoutJinjaComments } from './notes.js';

/** Folders at the top of a checkout whose `.sls` files are, as a rule, no states. */
const NO_STATES = /^(?:tests?|docs?|pillars?|examples?|node_modules)\//;
/** A spare top file, such as `dev/state_top.sls`. */
const OTHER_TOP = /[/_-]top\.sls$|(?:^|\/)top[_-][^/]*$/;
const INCLUDE_BLOCK = /^include:(.*(?:\n(?![^\s#{-]).*)*)/gm;

export function keyOf({ saltenv, name }: { readonly saltenv: string; readonly name: string }): string {
  return `${saltenv}:${name}`;
}

/** Every SLS under the roots, each folder's `init.sls` before what lies below it. Files in `foreign` folders are not. */
export async function listSls(
  files: FileClient,
  foreign: readonly string[],
  diagnostics: Diagnostic[],
): Promise<SlsFile[]> {
  const found: SlsFile[] = [];
  for (const saltenv of (await files.environments()).filter((one) => one !== ANY_ENVIRONMENT)) {
    const paths = (await files.listFiles(saltenv)).filter((one) => one.endsWith('.sls') && !/(?:^|\/)\./.test(one));
    for (const file of paths) {
      const [folder] = NO_STATES.exec(file) ?? [];
      if (folder !== undefined && !paths.includes(`${folder}init.sls`)) continue;
      const local = (await files.localPath(file, saltenv)) ?? '';
      if (foreign.some((root) => isInside(root, local))) continue;
      try {
        const source = await files.readSource(file, saltenv);
        if (source && !(OTHER_TOP.test(file) && /^base:/m.test(source.text)))
          found.push({ name: slsNames([file]).join(''), saltenv, path: file, source });
      } catch (error) {
        diagnostics.push(...diagnosticsOf(error, { source: { file: local, text: '' }, start: 0, end: 0 }));
      }
    }
  }
  const rank = (file: SlsFile): number => file.name.split('.').length * 2 - Number(file.path.endsWith('/init.sls'));
  return found.sort((a, b) => rank(a) - rank(b));
}

/** Whether the name of a file leads back to it. */
export function isNameable(file: SlsFile): boolean {
  return !file.path.slice(0, -'.sls'.length).includes('.');
}

/**
 * A test of whether an SLS is written in an include or a top file, in any branch of its Jinja.
 * What an expression would give is not known, so it stands for anything.
 */
export function mentionsIn(files: readonly SlsFile[], tops: readonly Source[]): (name: string) => boolean {
  const patterns = new Set(tops.flatMap(({ text }) => itemsIn(withoutJinjaComments(text))));
  for (const file of files) {
    for (const [, block = ''] of withoutJinjaComments(file.source.text).matchAll(INCLUDE_BLOCK)) {
      for (const item of itemsIn(block)) patterns.add(resolveRelative(item, file) ?? '');
    }
    // Formulas often work the names out first: `set sls_config = tplroot ~ '.config.file'`.
    for (const [, tail = ''] of file.source.text.matchAll(/\btplroot\s*~\s*["'](\.[\w.-]+)["']/g)) {
      patterns.add((file.path.split(path.posix.sep)[0] ?? '') + tail);
    }
  }
  const globs = [...patterns].filter((one) => one.includes('*') && /\w/.test(one));
  return (name) => patterns.has(name) || globs.some((glob) => matchGlob(glob, name));
}

/** A test of whether some Jinja tag names a file, which makes it a library or data, whatever its ending. */
export function importsIn({
  sls,
  read,
}: {
  sls: readonly SlsFile[];
  read: Iterable<Source>;
}): (file: SlsFile) => boolean {
  const texts = [...sls.map(({ source }) => source), ...read].map(({ text }) => text);
  const tags = texts.flatMap((text) => [
    ...text.matchAll(/\{%[-+\s]*(?:from|import|include|extends)[^%]*?([^\s"']+\.sls)["']/g),
  ]);
  const tails = [...new Set(tags.map(([, name = '']) => `/${name.replace(/^[./]+/, '')}`))];
  return (file) => tails.some((tail) => `/${file.path}`.endsWith(tail));
}

function itemsIn(block: string): string[] {
  const items = block.replace(/\{\{[^\n]*?\}\}/g, '*').matchAll(/(?:^\s*-|[[,])\s*(?:\w+: +)?["']?([\w.*/-]+)/gm);
  return Array.from(items, ([, item = '']) => item.replaceAll('/', '.'));
}

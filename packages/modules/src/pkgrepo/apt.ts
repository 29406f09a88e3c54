import { existsSync, readdirSync, rmSync } from 'node:fs';
import { isAbsolute, join, normalize } from 'node:path';
import type { Context, RepoOptions } from '@salt-ts/catalog/internal';
import { type Dict, dict, SaltError, str } from '@salt-ts/core/internal';
import { readLines, writeLines } from '../host/line-file.js';
import { singleLine, splitCommas } from '../host/operands.js';
import { findProgram, mustRun } from '../host/run.js';
import { openPackages } from '../pkg/select.js';
import { addKeys, namesKey } from './apt-keys.js';
import {
  type AptLine,
  formatAptLine,
  isEquivalent,
  isSameRepository,
  optionOf,
  parseAptLine,
  requireAptLine,
  withOption,
} from './apt-line.js';
import { isDeb822, stanzaEntries, type StanzaEntry, withEntry, withNewStanza } from './deb822.js';
import { isEnabled, type RepoEdit, type Repositories } from './repositories.js';

/** Formulas pass one set of settings on every system, so these are no surprise to apt. */
const RPM_SETTINGS =
  /^(baseurl|mirrorlist|metalink|(repo_)?gpg\w+|ssl\w+|priority|failovermethod|metadata_expire|module_hotfixes|autorefresh)$/;

interface Entry {
  readonly file: string;
  readonly line: AptLine;
  /** Only in a `.sources` file. */
  readonly lists?: StanzaEntry['lists'];
}

function describe({ file, line }: Entry): Dict {
  const { comps, disabled, dist, type, uri } = line;
  const architectures = optionOf(line, 'arch')?.split(',') ?? [];
  return dict({
    file,
    comps: [...comps],
    disabled,
    dist,
    type,
    uri,
    line: formatAptLine(line).trim(),
    architectures,
    signedby: optionOf(line, 'signed-by') ?? '',
  });
}

function listFiles(root: string): string[] {
  const folder = join(root, 'sources.list.d');
  const names = existsSync(folder) ? readdirSync(folder).filter((name) => /\.(?:list|sources)$/.test(name)) : [];
  return [join(root, 'sources.list'), ...names.sort().map((name) => join(folder, name))];
}

function readEntries(files: readonly string[]): Entry[] {
  return files.flatMap((file): Entry[] => {
    if (isDeb822(file)) return stanzaEntries(readLines(file)).map(({ line, lists }) => ({ file, line, lists }));
    return readLines(file).flatMap((text) => {
      const line = parseAptLine(text);
      return line ? [{ file, line }] : [];
    });
  });
}

/** With the lists of a stanza, under the keys that Salt gives them. */
function describeFound(entry: Entry): Dict {
  return new Map([...describe(entry), ...dict(entry.lists ? { enabled: !entry.line.disabled, ...entry.lists } : {})]);
}

/** The lines of `file` with `line` in the place of `old`, or at the end. Without `line`, `old` is taken out. */
function rewritten(file: string, lines: readonly string[], old: AptLine | undefined, line?: AptLine): string[] {
  const isOld = (one: AptLine | undefined): boolean => !!one && !!old && formatAptLine(one) === formatAptLine(old);
  if (isDeb822(file)) {
    const entry = stanzaEntries(lines).find((one) => isOld(one.line));
    return entry ? withEntry(lines, entry, line) : line ? withNewStanza(lines, line) : [...lines];
  }
  const index = lines.findIndex((text) => isOld(parseAptLine(text)));
  return lines.toSpliced(index === -1 ? lines.length : index, 1, ...(line ? [formatAptLine(line)] : []));
}

/** A stanza keeps the options that a line does not speak of, such as the system's own `Signed-By`. */
function over(old: Entry | undefined, asked: AptLine, hasComment: boolean): AptLine {
  if (!old?.lists) return { ...asked, comment: hasComment ? asked.comment : (old?.line.comment ?? '') };
  const kept = old.line.options.filter((option) => optionOf(asked, option.split('=')[0] ?? '') === undefined);
  return { ...asked, options: [...kept, ...asked.options], comment: '' };
}

function wantedLine(named: AptLine, options: RepoOptions): AptLine {
  const line = {
    ...named,
    disabled: !(isEnabled(options) ?? !named.disabled),
    dist: options.dist ?? named.dist,
    comps: options.comps ? splitCommas(options.comps) : named.comps,
    comment: options.comments?.map((comment) => comment.replace(/^\s*#*\s*/, '').trim()).join(' ') ?? named.comment,
  };
  const architectures = options.architectures && splitCommas(options.architectures).join(',');
  const wanted = withOption(withOption(line, 'arch', architectures), 'signed-by', options.signedby);
  return requireAptLine(singleLine('a repository', formatAptLine(wanted)));
}

async function refreshAfter(context: Context, options: RepoOptions): Promise<void> {
  if (options.refresh ?? options.refresh_db ?? true) await (await openPackages(context)).manager.refresh({});
}

/** add-apt-repository picks the file and the format, and fetches the key. */
function personalArchive(
  root: string,
  name: string,
): { files: string[]; run: (...flags: string[]) => Promise<string> } {
  const [, owner, archive = 'ppa'] = /^ppa:(\w[\w.+-]*)(?:\/([\w.+-]+))?$/.exec(name) ?? [];
  if (owner === undefined) throw new SaltError('bad-repository', `"${name}" is not of the form ppa:owner/name`);
  const mentions = (line: string): boolean =>
    /^[^#]*ppa\.launchpad(content)?\.net\//.test(line) && line.includes(`.net/${owner}/${archive}/`);
  return {
    files: listFiles(root).filter((file) => readLines(file).some(mentions)),
    run(...flags) {
      if (findProgram('add-apt-repository')) return mustRun(['add-apt-repository', '-y', ...flags, name]);
      throw new SaltError('cannot-run', 'a PPA needs add-apt-repository', {
        help: 'install software-properties-common',
      });
    },
  };
}

/** The entries under `root`, which is /etc/apt. */
export function aptRepositories(root: string): Repositories {
  const entries = (): Entry[] => readEntries(listFiles(root));
  const matching = (line: AptLine, among = entries()): Entry[] =>
    among
      .filter((entry) => isSameRepository(entry.line, line))
      .sort((a, b) => Number(a.line.disabled) - Number(b.line.disabled));

  function get(name: string): Dict {
    if (name.startsWith('ppa:')) return dict({ file: personalArchive(root, name).files[0] });
    const [entry] = matching(requireAptLine(name));
    return entry ? describeFound(entry) : new Map();
  }

  function prepareArchive(name: string, options: RepoOptions): RepoEdit {
    const { files, run } = personalArchive(root, name);
    const enabled = isEnabled(options) ?? true;
    const save = async (context: Context): Promise<void> => {
      await (enabled ? run() : run('--remove'));
      await refreshAfter(context, options);
    };
    return { before: new Map(), after: get(name), needed: files.length > 0 !== enabled, save };
  }

  function prepare(name: string, options: RepoOptions): RepoEdit {
    if (name.startsWith('ppa:')) return prepareArchive(name, options);
    if (options.file !== undefined && !isAbsolute(options.file))
      throw new SaltError('invalid-argument', '"file" must be an absolute path');
    if (options.clean_file && options.file === undefined)
      throw new SaltError('missing-argument', '"clean_file" needs a "file"');
    if (!options.allow_insecure_key && options.key_url?.some((url) => url.startsWith('http:'))) {
      throw new SaltError('insecure-key', '"key_url" is plain HTTP, and "allow_insecure_key" is false');
    }
    const named = requireAptLine(name);
    const asked = wantedLine(named, options);
    const target = options.file && normalize(options.file);
    const known = readEntries([...new Set([...(target ? [target] : []), ...listFiles(root)])]);
    // A line that was commented out in some other file is just a comment, and a stanza is never moved.
    const usable = known.filter((entry) => !target || entry.file === target || !(entry.line.disabled || entry.lists));
    const old = matching(asked, usable)[0] ?? matching(named, usable)[0];
    const line = over(old, asked, Boolean(options.comments || asked.comment));
    const file = target || (old?.file ?? join(root, 'sources.list'));
    const signedBy = optionOf(line, 'signed-by');
    const keyring = signedBy?.startsWith('/') ? signedBy : undefined;
    const lacksKey = namesKey(options) && keyring !== undefined && !existsSync(keyring);
    const strays = [...options.settings.keys()].map(str).filter((key) => !RPM_SETTINGS.test(key));
    return {
      before: old ? describe(old) : new Map(),
      after: describe({ file, line }),
      needed: !old || old.file !== file || !isEquivalent(old.line, line) || lacksKey,
      warnings: strays.map((key) => `apt repositories have no setting "${key}"`),
      async save(context, saltenv) {
        if (namesKey(options)) await addKeys(context, saltenv, options, keyring);
        const lines = rewritten(file, options.clean_file ? [] : readLines(file), old?.line, line);
        await writeLines(file, lines, existsSync(file) ? {} : { mode: 0o644 });
        if (old && old.file !== file) await drop(old.file, [old]);
        await refreshAfter(context, options);
      },
    };
  }

  /** Takes out the components of `only`, or else the whole lines. */
  async function drop(file: string, doomed: readonly Entry[], only?: AptLine): Promise<void> {
    let lines = readLines(file);
    for (const { line } of doomed.filter((entry) => entry.file === file)) {
      const comps = line.comps.filter((comp) => only && !only.comps.includes(comp));
      lines = rewritten(file, lines, line, comps.length > 0 ? { ...line, comps } : undefined);
    }
    if (lines.some((text) => text.trim() !== '') || file === join(root, 'sources.list')) await writeLines(file, lines);
    else rmSync(file);
  }

  return {
    get,
    prepare,
    list() {
      const byUri = new Map<string, Dict[]>();
      for (const entry of entries())
        byUri.set(entry.line.uri, [...(byUri.get(entry.line.uri) ?? []), describeFound(entry)]);
      return byUri;
    },
    async delete(name) {
      if (name.startsWith('ppa:')) {
        const { files, run } = personalArchive(root, name);
        if (files.length > 0) await run('--remove');
        return files;
      }
      const line = requireAptLine(name);
      const doomed = matching(line);
      const files = [...new Set(doomed.map(({ file }) => file))];
      for (const file of files) await drop(file, doomed, line);
      return files;
    },
  };
}

import type { Spec } from '@salt-ts/catalog/internal';
import { type Dict, isDict, str } from '@salt-ts/core/internal';
import { bindChunk } from '@salt-ts/state-compiler/internal';
import { useBeacon } from '../config/routines.js';
import type { Written } from '../names.js';
import { allLines, COMPUTED, type Line, wordOf } from './outline.js';
import type { Scope } from './tree.js';

const DOTTED = /^\w+\.\w+$/;
const REACTION = /^(local|cmd|runner|wheel|caller)\.(\w+\.\w+)$/;
const UNFETCHED_URL = /^(s3|swift|ftp):\/\//;

/** One function under one ID. */
interface Declaration {
  readonly name: string;
  readonly line: Line;
  readonly id: Line;
  readonly args: readonly Line[];
}

/** Judges the states and reactions of a file. With `onlyKnown`, a name that nobody has is taken for other text. */
export async function checkStates(scope: Scope, outline: readonly Line[], { onlyKnown = false } = {}): Promise<void> {
  const ids = outline.flatMap((line) => (line.key === 'extend' ? line.children : [line]));
  for (const declaration of ids.filter(({ isItem }) => !isItem).flatMap(declarationsOf)) {
    const { name, line } = declaration;
    const [, route, called = ''] = REACTION.exec(name) ?? [];
    if (route) await checkReaction(scope, route, called, line);
    else if (DOTTED.test(name) && (!onlyKnown || (await scope.names.isKnown('state', name)))) {
      const spec = await scope.names.use('state', name, line.span);
      if (spec) checkArguments(scope, spec, declaration);
      await checkNamesWithin(scope, declaration);
    } else if (!onlyKnown && name.includes(COMPUTED) && name.includes('.')) {
      const message = 'the name is worked out in a render, so only those that the made-up minions reach were checked';
      scope.findings.add('unchecked', { kind: 'state', name: '{{ ... }}', message }, line.span);
    }
  }
}

/** The `salt://` sources of the states that have `template: py`. */
export function pythonTemplatesIn(outline: readonly Line[]): string[] {
  return allLines(outline)
    .filter(({ children }) => children.some((one) => one.key === 'template' && wordOf(one) === 'py'))
    .flatMap(({ children }) => allLines(children.filter(({ key }) => key === 'source' || key === 'name')))
    .flatMap(({ text }) => text.match(/salt:\/\/[^\s'",\]]+/g) ?? []);
}

/** `id: pkg.installed`, `pkg.installed:` with its arguments, or `pkg:` with `- installed` among them. */
function declarationsOf(id: Line): Declaration[] {
  if (id.key === 'include' || id.key === 'exclude') return [];
  if (id.key !== undefined && id.text !== '') {
    const { value } = id;
    const names = isDict(value) ? [...value.keys()].map(str) : /^[a-z]\w*\.[a-z]\w*$/.test(id.text) ? [id.text] : [];
    return names.map((name) => ({ name, line: id, id, args: [] }));
  }
  return id.children.flatMap((line, index): Declaration[] => {
    const { isItem, key = line.text } = line;
    // `{% if %} file.managed: {% else %} file.absent: {% endif %}` is followed by the arguments of both.
    const isTwin = (one: Line): boolean => one.children.length > 0 && moduleOf(one) === moduleOf(line);
    const { children } = id.children.slice(index).find(isTwin) ?? line;
    // Data, such as `vm.swappiness: 10` in a file that others import.
    if (isItem || (line.key !== undefined && !/^(?:$|\[|\uE000)/.test(line.text)) || children[0]?.isItem === false)
      return [];
    const args = children.filter((one) => one.isItem && one.key !== undefined);
    if (key.includes('.')) return [{ name: key, line, id, args }];
    if (!/^[a-z]\w*$/.test(key)) return [];
    const inline = [line.value ?? []].flat().filter((one) => typeof one === 'string');
    const words = children.filter((one) => one.isItem && one.key === undefined && /^[\w\uE000]+$/.test(one.text));
    return [
      ...inline.map((word) => ({ name: `${key}.${word}`, line, id, args })),
      ...words.map((word) => ({ name: `${key}.${word.text}`, line: word, id, args })),
    ];
  });
}

const moduleOf = ({ key }: Line): string | undefined => key?.split('.')[0];

async function checkReaction({ names, findings }: Scope, route: string, name: string, { span }: Line): Promise<void> {
  if (route === 'runner' || route === 'wheel') await names.useOnMaster(route, name, span);
  else if (route !== 'caller') await names.use('function', name, span);
  else
    findings.add(
      'unsupported',
      { kind: 'state', name: `caller.${name}`, message: 'only the master has a reactor' },
      span,
    );
}

function checkArguments({ names, findings }: Scope, spec: Spec, { id, line, args }: Declaration): void {
  const written = args.flatMap(({ key = COMPUTED, value, span }): Written[] =>
    key.includes(COMPUTED) ? [] : [{ name: key, value, span }],
  );
  names.refuseUnsupported(spec, written);
  // Other arguments may be a template's variables, or be meant for the function of another branch.
  const mayHaveOthers =
    written.some(({ name }) => name === 'template') ||
    id.children.some((one) => one !== line && moduleOf(one) === moduleOf(line));
  for (const { name, value, span } of written) {
    if (typeof value === 'string' && value.startsWith('__slot__:')) continue;
    const chunk: Dict = new Map([[name, value ?? null]]);
    for (const one of bindChunk({ spec }, chunk, () => span).diagnostics) {
      const subject = `${spec.name}:${name}`;
      if (one.code === 'invalid-argument') findings.addDiagnostic('unsupported', 'argument', subject, one);
      else if (one.code === 'unknown-argument' && !mayHaveOthers)
        findings.addDiagnostic('warning', 'argument', subject, one);
    }
  }
}

/** Some arguments name a function, an engine or a place to fetch from. */
async function checkNamesWithin({ names, findings }: Scope, { name: state, id, args }: Declaration): Promise<void> {
  const argument = (key: string): Line | undefined => args.find((one) => one.key === key);
  const useFunction = async (name: string | undefined, { span }: Line): Promise<void> => {
    if (name !== undefined && DOTTED.test(name)) await names.use('function', name, span);
  };
  const nameLine = argument('name') ?? id;
  const name = nameLine === id ? id.key : wordOf(nameLine);

  if (state.startsWith('module.')) {
    const called = args.filter(({ key = '' }) => DOTTED.test(key));
    for (const line of called) await useFunction(line.key, line);
    if (called.length === 0) await useFunction(name, nameLine);
  } else if (state === 'salt.function' || state.startsWith('loop.')) await useFunction(name, nameLine);
  else if (state === 'mine.present' && !argument('mine_function')) await useFunction(name, nameLine);
  else if ((state === 'salt.runner' || state === 'salt.wheel') && name !== undefined && DOTTED.test(name))
    await names.useOnMaster(state === 'salt.runner' ? 'runner' : 'wheel', name, nameLine.span);
  else if (state === 'beacon.present' && name !== undefined && !name.includes(COMPUTED))
    useBeacon(names, wordOf(argument('beacon_module')) ?? name, nameLine.span);

  for (const line of args) {
    const within = allLines([line]);
    if (line.key === 'mine_function' || (line.key === 'function' && state === 'schedule.present'))
      await useFunction(wordOf(line), line);
    if (line.key === 'onlyif' || line.key === 'unless')
      for (const one of within.filter(({ key }) => key === 'fun')) await useFunction(wordOf(one), one);
    for (const one of within) await useFunction(/__slot__:salt:([\w.]+)\(/.exec(one.text)?.[1], one);

    const engine = line.key === 'template' && /^(?:file|cmd|cron|debconf)\./.test(state) ? wordOf(line) : undefined;
    if (engine && engine !== 'jinja' && engine !== 'py') {
      const note = {
        kind: 'renderer',
        name: `template:${engine}`,
        message: 'the engines for files are jinja and py',
      } as const;
      findings.add('unsupported', note, line.span);
    }
    for (const one of /^(?:sources?|source_hash|key_url)$/.test(line.key ?? '') ? within : []) {
      const scheme = UNFETCHED_URL.exec(one.text.replace(/^["']/, ''))?.[1];
      if (scheme === undefined) continue;
      const note = {
        kind: 'argument',
        name: `${state}:${line.key}`,
        message: `salt-ts does not fetch ${scheme}:// URLs`,
      } as const;
      findings.add('unsupported', note, one.span);
    }
  }
}

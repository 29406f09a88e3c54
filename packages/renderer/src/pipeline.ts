import {
  type Dict,
  didYouMean,
  isDict,
  toPlain,
  toValue,
  type MaybePromise,
  SaltError,
  type Source,
  type Span,
  str,
  truthy,
  typeName,
  type Value,
} from '@salt-ts/core/internal';
import { plainObject, pluggedIn } from '@salt-ts/plugins/internal';
import { checkMarks } from './claims/check.js';
import { Claims } from './claims/claims.js';
import type { Output } from './jinja/evaluate/output.js';
import { renderJinja, standardVariables } from './jinja/index.js';
import type { Cipher, PythonDialect, Rendered, RenderOptions } from './types.js';
import { loadJson, loadYaml, locateInYaml } from './yaml/index.js';

/** What passes from one renderer to the next: text or data, and what is known of where it was written. */
interface Stage {
  readonly data: Value;
  /** Set while `data` is text that a template made. */
  readonly output?: Output | undefined;
  readonly locate?: Rendered['locate'] | undefined;
  readonly parsed?: Rendered['parsed'];
}

interface RendererCall {
  readonly source: Source;
  readonly options: RenderOptions;
  /** What follows the renderer's name in the shebang. */
  readonly argument: string;
}

type Renderer = (input: Stage, call: RendererCall) => MaybePromise<Stage>;

const PYTHON_RENDERERS = new Map(
  (['py', 'pyobjects', 'pydsl'] as const).map((dialect): [string, Renderer] => [
    dialect,
    (input, call) => python(dialect, input, call),
  ]),
);

const RUNS_CODE = new Set(PYTHON_RENDERERS.values());

const RENDERERS = new Map<string, Renderer>([
  ['jinja', jinja],
  ['yaml', (input, call) => parse(input, call, (text) => orEmpty(loadYaml(text, { ordered: true })))],
  ['json', (input, call) => parse(input, call, readJson)],
  ...PYTHON_RENDERERS,
  ['stateconf', stateconf],
  ['gpg', decrypting('gpg')],
  ['nacl', decrypting('nacl')],
  ['text', (input, { source }) => ({ data: textOf(input, source).text.replace(/^#!(?!\/).*\r?\n?/, '') })],
]);

/** Names from before shebangs had pipes. */
const OLD_NAMES = new Map([
  ['yaml_jinja', 'jinja|yaml'],
  ['json_jinja', 'jinja|json'],
]);

/** Whether this is a renderer or a whole pipeline that needs no plug-in. */
export function isRenderer(name: string): boolean {
  return RENDERERS.has(name) || OLD_NAMES.has(name);
}

/** Renders a source through the renderers that its shebang names, or else the default ones. */
export async function renderPipeline(source: Source, given: RenderOptions): Promise<Rendered> {
  const whole: Span = { source, start: 0, end: 0 };
  if (!/\S/.test(source.text)) return { data: new Map(), locate: () => whole };
  const {
    data,
    locate = () => whole,
    parsed,
  } = await runRenderers(renderersFor(source, given), { data: source.text }, source, given);
  const wantsCrlf = typeof data === 'string' && source.text.includes('\r\n') && !data.includes('\r\n');
  return { data: wantsCrlf ? data.replaceAll('\n', '\r\n') : data, locate, parsed };
}

async function runRenderers(
  renderers: [Renderer, string][],
  input: Stage,
  source: Source,
  given: RenderOptions,
): Promise<Stage> {
  const makesCode = renderers.some(([renderer]) => RUNS_CODE.has(renderer));
  const options = { ...given, sls: given.sls ?? '', makesCode };
  let stage = input;
  for (const [renderer, argument] of renderers) {
    stage = await renderer(stage, { source, options, argument });
  }
  return stage;
}

/** Renders a source to text with the engine that a `template:` argument names. A shebang is ordinary text here. */
export async function renderTemplate(source: Source, engine: string, options: RenderOptions): Promise<string> {
  if (engine === 'jinja') return (await renderJinja(source, options)).text;
  if (engine === 'py') {
    const { data } = await python('py', { data: source.text }, { source, options, argument: '' });
    if (typeof data === 'string') return data;
    const message = `the run() of ${source.file} returned this ${typeName(data)}, where a template returns text`;
    throw new SaltError('bad-return', message);
  }
  throw new SaltError('unknown-renderer', `the template engine "${engine}" is not available`, {
    help: didYouMean(engine, ['jinja']) ?? 'the engines are "jinja" and "py"',
  });
}

/** A source's pipeline as it is written: in its shebang, or else as the default. */
export function pipelineOf(
  source: Source,
  opts: Dict,
  pipeline?: string,
): { written: string; shebang: Span | undefined } {
  const line = /^#!(?!\/)([^\r\n]*)/.exec(source.text);
  return {
    written: line?.[1] ?? pipeline ?? str(opts.get('renderer') ?? 'jinja|yaml'),
    shebang: line ? { source, start: 0, end: line[0].length } : undefined,
  };
}

function renderersFor(source: Source, { pipeline, opts }: RenderOptions): [Renderer, string][] {
  const { written, shebang } = pipelineOf(source, opts, pipeline);
  return renderersNamed(written.trim(), opts, shebang);
}

function renderersNamed(written: string, opts: Dict, span: Span | undefined): [Renderer, string][] {
  const listed = (key: string, name: string): boolean | undefined => {
    const names = opts.get(key);
    return Array.isArray(names) && names.length > 0 ? names.includes(name) : undefined;
  };
  return (OLD_NAMES.get(written) ?? written).split('|').map((part) => {
    const [name = '', ...words] = part.trim().split(/\s+/);
    if (listed('renderer_whitelist', name) === false || listed('renderer_blacklist', name)) {
      const help = 'see renderer_whitelist and renderer_blacklist';
      throw new SaltError('unknown-renderer', `the configuration forbids the renderer "${name}"`, { span, help });
    }
    const renderer = RENDERERS.get(name) ?? pluggedRenderer(opts, name);
    if (renderer) return [renderer, words.join(' ')];
    const help = didYouMean(name, RENDERERS.keys()) ?? `the renderers are ${[...RENDERERS.keys()].join(', ')}`;
    throw new SaltError('unknown-renderer', `the renderer "${name}" is not available`, { span, help });
  });
}

function pluggedRenderer(opts: Dict, name: string): Renderer | undefined {
  const render = pluggedIn(opts, 'renderers').get(name);
  if (!render) return undefined;
  return async ({ data }, { options: { grains, pillar }, argument }) => {
    const input = typeof data === 'string' ? data.replace(/^#!(?!\/).*\r?\n?/, '') : toPlain(data);
    return {
      data: toValue(await render(input, { grains: plainObject(grains), pillar: plainObject(pillar), argument })),
    };
  };
}

function decrypting(cipher: Cipher): Renderer {
  return async (input, { source, options: { host } }) => {
    if (!host.decrypt) return input;
    const given = input.data === source.text ? source.text.replace(/^#!(?!\/).*\r?\n?/, '') : input.data;
    const data = await host.decrypt(cipher, given, input.locate);
    return { ...input, data, output: data === input.data ? input.output : undefined };
  };
}

function textOf({ data }: Stage, source: Source): Source {
  if (typeof data === 'string') return data === source.text ? source : { file: source.file, text: data };
  throw new SaltError('bad-pipeline', 'a renderer that reads text comes after one that gave data', {
    span: { source, start: 0, end: 2 },
  });
}

async function jinja(input: Stage, { source, options, argument }: RendererCall): Promise<Stage> {
  if (argument !== '' && argument !== '-s') {
    throw new SaltError('bad-pipeline', `the jinja renderer has no option "${argument}"`, {
      span: { source, start: 0, end: 2 },
    });
  }
  const output = await renderJinja(textOf(input, source), options);
  return { data: output.text, output };
}

function shebangOf(source: Source): Span {
  return { source, start: 0, end: source.text.startsWith('#!') ? source.text.search(/\r?\n|$/) : 0 };
}

async function python(dialect: PythonDialect, input: Stage, { source, options }: RendererCall): Promise<Stage> {
  const span = shebangOf(source);
  const { runPython } = options.host;
  if (!runPython) throw new SaltError('unknown-renderer', `the renderer "${dialect}" is not run here`, { span });
  const code = textOf(input, source);
  const claims = options.claims && Claims.of(options.claims);
  // Text that is harmless in YAML, such as `exec(chr(1))`, is not so in Python.
  if (claims && (claims.marksOf(source.text) ?? input.output?.marks(claims) ?? claims.marksOf(code.text))) {
    const help = 'read it from __grains__ in the Python itself';
    throw new SaltError('minion-structure', 'text from a minion would be run as Python', { span, help });
  }
  const variables = standardVariables(source, options);
  for (const own of ['salt', 'opts']) if (!options.variables?.has(own)) variables.delete(own);
  return { data: await runPython(code, variables, dialect) };
}

/** The text above the end of the config is rendered first, for the parameters that the whole can then read. */
async function stateconf(input: Stage, { source, options, argument }: RendererCall): Promise<Stage> {
  const { END_OF_CONFIG, parametersIn, rewriteStates, stateconfOptions } = await import('./stateconf.js');
  const { sls = '', path = '', stateconfOverrides: overrides } = options;
  const span = shebangOf(source);
  const chosen = stateconfOptions(argument, span);
  let stage = input;
  if (chosen.pipeline !== undefined) {
    const renderers = renderersNamed(chosen.pipeline, options.opts, span);
    const variables = new Map(options.variables).set('sls_dir', path.replace(/\/?[^/]*$/, ''));
    const render = (data: string): Promise<Stage> =>
      runRenderers(renderers, { data }, source, { ...options, variables });
    const { text } = textOf(input, source);
    const end = text.search(END_OF_CONFIG);
    for (const [id, given] of end === -1 ? [] : parametersIn((await render(text.slice(0, end))).data, sls))
      variables.set(id.replace(`${sls}::`, ''), new Map([...given, ...(overrides?.get(id) ?? [])]));
    stage = await render(text);
  }
  const { data, locate = () => span, parsed } = stage;
  for (const [id, given] of parametersIn(isDict(data) ? data.get('extend') : null, sls))
    overrides?.set(id, new Map([...given, ...(overrides.get(id) ?? [])]));
  return { ...rewriteStates({ data, locate }, sls, chosen), parsed };
}

/** JSON is YAML too, so one locator serves both. */
function parse(input: Stage, { source, options }: RendererCall, read: (text: Source) => Value): Stage {
  const { output } = input;
  const text = textOf(input, source);
  const originOf = (span: Span): Span => (output ? output.originOf(span.start, span.end).span : span);
  const locate: Rendered['locate'] = (path, part) => originOf(locateInYaml(text, path, part));
  try {
    const claims = options.claims && Claims.of(options.claims);
    checkMarks(text, claims && (output ? output.marks(claims) : claims.marksOf(text.text)));
    return { data: read(text), locate, parsed: { source: text, originOf } };
  } catch (error) {
    throw output ? output.relocate(error, text) : error;
  }
}

function orEmpty(data: Value): Value {
  return truthy(data) ? data : new Map();
}

function readJson({ file, text }: Source): Value {
  // Blanking the shebang keeps every offset.
  const blanked = text.replace(/^#!.*/, (line) => ' '.repeat(line.length));
  return /\S/.test(blanked) ? loadJson({ file, text: blanked }) : new Map();
}

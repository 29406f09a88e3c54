import type { Dict, Source, Span, Value } from '@salt-ts/core/internal';

export type Cipher = 'gpg' | 'nacl';

export type PythonDialect = 'py' | 'pyobjects' | 'pydsl';

/** Everything that a template can reach. */
export interface RenderHost {
  /** Runs `salt[name](...)`, which is written at `site`. */
  call(name: string, args: Value[], kwargs: Dict, site?: Span): Promise<Value>;
  hasFunction(name: string): Promise<boolean>;
  /** A file to import, include or extend, by its path under the file root. */
  readTemplate(path: string, saltenv: string): Promise<Source | undefined>;
  /** Renders a Python source. Without it there is no renderer `py`, `pyobjects` or `pydsl`. */
  readonly runPython?: ((source: Source, variables: Dict, dialect: PythonDialect) => Promise<Value>) | undefined;
  /** For the renderers `gpg` and `nacl`. Without it they leave ciphertext as it is. */
  readonly decrypt?: ((cipher: Cipher, data: Value, locate?: (path: DataPath) => Span) => Promise<Value>) | undefined;
}

/** Where a template lives and what it is given, apart from its host. */
export interface TemplatePlace {
  readonly saltenv: string;
  /** The path under the file root. Relative imports and the `tpl*` variables come from it. */
  readonly path?: string | undefined;
  /** Set when the source is an SLS: it gives the `sls*` variables, and `jinja_sls_env` applies. */
  readonly sls?: string | undefined;
  /** Variables beyond the standard ones, which they override. */
  readonly variables?: Dict | undefined;
  /** The renderers to use when the source has no shebang, such as `jinja|yaml`. */
  readonly pipeline?: string | undefined;
  /** Shared by the SLS files of one compile: what those so far have extended `stateconf` parameters with, by ID. */
  readonly stateconfOverrides?: Map<string, Dict> | undefined;
}

export interface RenderOptions extends TemplatePlace {
  readonly host: RenderHost;
  readonly opts: Dict;
  readonly grains: Dict;
  readonly pillar: Dict;
  /** Data that a minion supplied. A render in which its text would add structure is refused. */
  readonly claims?: readonly Value[] | undefined;
  /** The template's text will be run as Python. */
  readonly makesCode?: boolean | undefined;
}

/** Dict keys and list indexes, from the top of a document down. */
export type DataPath = readonly Value[];

export interface Rendered {
  readonly data: Value;
  /**
   * Where the author wrote the node at `path`, or its key. Falls back to the nearest enclosing node.
   * The work is done on the first call, so a render that nobody asks about pays nothing.
   */
  readonly locate: (path: DataPath, part?: 'key' | 'value') => Span;
  /** The YAML or JSON that `data` was read from, and the way from a span of it to what the author wrote. */
  readonly parsed?: { readonly source: Source; originOf(span: Span): Span } | undefined;
}

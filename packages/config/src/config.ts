import { type Dict, isDict, numeric, SaltError, type Span, str, truthy, type Value } from '@salt-ts/core/internal';

/** Options under Salt's keys, with typed access. A value of the wrong kind is an error that names its line. */
export class Config {
  readonly opts: Dict;
  /** Reads the files again, under the same overrides. */
  readonly reread: () => Promise<Config>;
  /** What the config files hold, without defaults and flags. */
  readonly written: Dict;
  readonly #locate: (key: string) => Span | undefined;

  constructor(
    opts: Dict,
    locate: (key: string) => Span | undefined = () => undefined,
    reread?: Config['reread'],
    written: Dict = new Map(),
  ) {
    this.written = written;
    this.reread = reread ?? (async () => this);
    this.opts = opts;
    this.#locate = locate;
  }

  text(key: string): string {
    const value = this.optionalText(key);
    if (value === undefined) throw this.invalid(key, 'must be set');
    return value;
  }

  /** Undefined when the key is absent, None or empty. */
  optionalText(key: string): string | undefined {
    const value = this.opts.get(key) ?? '';
    return value === '' ? undefined : this.#scalar(key, value);
  }

  /** One text or a list of them. */
  texts(key: string): string[] {
    const value = this.opts.get(key) ?? '';
    return (Array.isArray(value) ? value : value === '' ? [] : [value]).map((item) => this.#scalar(key, item));
  }

  number(key: string): number {
    const value = this.opts.get(key);
    const number = Number(typeof value === 'string' && value.trim() !== '' ? value : numeric(value));
    if (Number.isNaN(number)) throw this.invalid(key, 'must be a number');
    return number;
  }

  port(key: string): number {
    const port = this.number(key);
    if (!Number.isInteger(port) || port < 1 || port > 65535) throw this.invalid(key, 'must be a port, from 1 to 65535');
    return port;
  }

  flag(key: string): boolean {
    return truthy(this.opts.get(key));
  }

  choice<const T extends string>(key: string, choices: readonly T[]): T {
    const chosen = choices.find((choice) => choice === this.opts.get(key));
    if (chosen === undefined) throw this.invalid(key, `must be one of ${choices.join(', ')}`);
    return chosen;
  }

  /** Empty when the key is absent or None. */
  dict(key: string): Dict {
    const value = this.opts.get(key) ?? new Map();
    if (!isDict(value)) throw this.invalid(key, 'must be a mapping');
    return value;
  }

  /** The error for a setting that cannot be used. `complaint` follows the key's name. */
  invalid(key: string, complaint: string, help?: string): SaltError {
    return new SaltError('bad-config', `the setting "${key}" ${complaint}`, { span: this.#locate(key), help });
  }

  #scalar(key: string, value: Value): string {
    if (value === null || Array.isArray(value) || isDict(value)) throw this.invalid(key, 'must be text');
    return str(value);
  }
}

import { printableLine } from '@salt-ts/core/internal';

/** How far one state run has got. */
export interface Standing {
  readonly done: number;
  readonly total: number;
  /** The ID of the state now running. */
  readonly running: string;
  /** Those since the last report, each as `ID: comment`. */
  readonly failures: readonly string[];
}

const BAR_WIDTH = 24;
const MAX_ROWS = 6;
/** A command that ends sooner than this shows nothing. */
const QUIET_MS = 250;
const FRAME_MS = 80;

/** A few lines at the foot of a terminal that show a run as it goes. Other output appears above them. */
export class LiveView {
  readonly #standings = new Map<string, Standing>();
  readonly #write = process.stderr.write.bind(process.stderr);
  readonly #restore: (() => void)[];
  readonly #timer = setInterval(() => this.#draw(), FRAME_MS).unref();
  readonly #began = performance.now();
  #drawnAt = 0;
  #rowsShown = 0;
  #minions = 1;
  #finished = 0;

  /** Undefined unless a person is watching, so that piped output stays exactly Salt's. */
  static open(): LiveView | undefined {
    const isWatched = process.stdout.isTTY && process.stderr.isTTY && process.env['TERM'] !== 'dumb';
    return isWatched ? new LiveView() : undefined;
  }

  private constructor() {
    this.#restore = [process.stdout, process.stderr].map((stream) => {
      const write = stream.write.bind(stream) as (...args: unknown[]) => boolean;
      stream.write = (...args: unknown[]): boolean => (this.#erase(), write(...args));
      return () => void Reflect.deleteProperty(stream, 'write');
    });
  }

  expect(minions: number): void {
    this.#minions = minions;
  }

  update(id: string, standing: Standing): void {
    this.#standings.set(id, standing);
    for (const failure of standing.failures) process.stderr.write(`${fitted(`✗ ${id && `${id}  `}${failure}`)}\n`);
    // A run that never yields to the event loop gives the timer no turn.
    if (performance.now() - this.#drawnAt > FRAME_MS) this.#draw();
  }

  finish(id: string): void {
    this.#standings.delete(id);
    this.#finished += 1;
  }

  close(): void {
    clearInterval(this.#timer);
    this.#erase();
    for (const restore of this.#restore) restore();
  }

  #erase(): void {
    if (this.#rowsShown > 0) this.#write(this.#erasure());
    this.#rowsShown = 0;
  }

  #erasure(): string {
    return this.#rowsShown > 0 ? `\x1b[${this.#rowsShown}F\x1b[J` : '';
  }

  #draw(): void {
    this.#drawnAt = performance.now();
    if (this.#drawnAt - this.#began < QUIET_MS) return;
    const standings = [...this.#standings];
    const share =
      (this.#finished + standings.reduce((sum, [, { done, total }]) => sum + done / Math.max(1, total), 0)) /
      this.#minions;
    const filled = Math.min(BAR_WIDTH, Math.round(share * BAR_WIDTH));
    const bar = `${'█'.repeat(filled)}${'░'.repeat(BAR_WIDTH - filled)} ${Math.floor((this.#drawnAt - this.#began) / 1000)}s`;
    const width = Math.max(...standings.slice(0, MAX_ROWS).map(([id]) => id.length));
    const steps = standings
      .slice(0, MAX_ROWS)
      .map(([id, { done, total, running }]) => `  ${id && `${id.padEnd(width)}  `}${done}/${total}  ${running}`);
    const rows =
      this.#minions > 1
        ? [`${bar}  ${this.#finished} of ${this.#minions} minions done`, ...steps]
        : [bar + steps.join('')];
    this.#write(`${this.#erasure()}${rows.map(fitted).join('\n')}\n`);
    this.#rowsShown = rows.length;
  }
}

/** One row of the terminal: a wrapped one could not be erased. Characters that may be wide count twice. */
function fitted(text: string): string {
  let room = (process.stderr.columns || 80) - 1;
  return Array.from(printableLine(text).replaceAll('\t', ' '))
    .filter((char) => (room -= /[\u1100-\u115f\u2e80-\u{10ffff}]/u.test(char) ? 2 : 1) >= 0)
    .join('');
}

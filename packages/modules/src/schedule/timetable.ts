import { bind, scheduleStateSpecs } from '@salt-ts/catalog/internal';
import { type Dict, isDict, messageOf, numeric, SaltError, str, truthy, type Value } from '@salt-ts/core/internal';
import { Cron } from 'croner';
import { momentOn, nextMoment, readMoment } from './moments.js';

/** What a schedule entry asks for. */
export interface Timetable {
  readonly fun: string;
  readonly args: Value[];
  readonly kwargs: Dict;
  readonly enabled: boolean;
  readonly runOnStart: boolean;
  readonly maxRunning: number;
  /** The first run after `now`, before splay. Undefined when there is none. */
  next(now: Date): Date | undefined;
  splayMs(): number;
  allows(now: Date): boolean;
  /** Whether a run that `skip_during_range` held back is made up for afterwards. */
  makesUp(now: Date): boolean;
}

const RENAMED = new Map<Value, string>([
  ['args', 'job_args'],
  ['kwargs', 'job_kwargs'],
  ['func', 'function'],
  ['fun', 'function'],
]);

const fault = (message: string): SaltError => new SaltError('bad-schedule', message);

/** Checks an entry of the config or pillar. `shared` is the whole schedule, whose own splay and range apply to all. */
export function readTimetable(name: string, entry: Value, shared: Dict = new Map()): Timetable {
  if (!isDict(entry)) throw fault('an entry must be a mapping');
  const given: Dict = new Map(['splay', 'skip_during_range'].map((key) => [key, shared.get(key) ?? null]));
  for (const [key, value] of entry) given.set(RENAMED.get(key) ?? key, value);
  const { args, problems } = bind(scheduleStateSpecs.present, [], given.set('name', name));
  if (problems[0])
    throw fault(
      [problems[0].message.replace('schedule.present', 'the entry'), problems[0].help].filter(Boolean).join('; '),
    );
  if (args.function === undefined) throw fault('the entry names no function');

  const seconds = (args.seconds ?? 0) + (args.minutes ?? 0) * 60 + (args.hours ?? 0) * 3600 + (args.days ?? 0) * 86_400;
  const { when, cron, once, once_fmt, range, skip_during_range: skip, after, until } = args;
  const clocks: Timetable['next'][] = [];
  if (seconds > 0) clocks.push((now) => new Date(now.getTime() + seconds * 1000));
  if (when !== undefined) clocks.push((now) => earliest([when].flat().map((one) => nextMoment(clockText(one), now))));
  if (once !== undefined) clocks.push((now) => [readMoment(once, once_fmt, now)].find((moment) => moment > now));
  if (cron !== undefined) clocks.push(cronClock(cron));
  if (clocks.length > 1) throw fault('give only one of an interval, when, cron and once');

  const skipped = (now: Date): boolean => skip !== undefined && isWithin(skip, now);
  const timetable: Timetable = {
    fun: args.function,
    args: args.job_args ?? [],
    kwargs: args.job_kwargs ?? new Map(),
    enabled: args.enabled ?? true,
    runOnStart: args.run_on_start ?? false,
    maxRunning: args.jid_include === false ? Infinity : (args.maxrunning ?? 1),
    next: clocks[0] ?? (() => undefined),
    splayMs: splayOf(args.splay),
    allows: (now) =>
      [
        !range || isWithin(range, now) !== truthy(range.get('invert')),
        !skipped(now),
        after === undefined || now >= momentOn(after, now),
        until === undefined || now <= momentOn(until, now),
      ].every(Boolean),
    makesUp: (now) => args.run_after_skip_range === true && skipped(now),
  };
  // A time that cannot be read is a fault now, not on the night that it is needed.
  timetable.next(new Date());
  timetable.allows(new Date());
  return timetable;
}

/** YAML reads an unquoted `17:00` as 1020. */
function clockText(value: Value | undefined): string {
  if (typeof value === 'number') throw fault(`the time ${value} is a number; put it in quotes`);
  return str(value ?? '');
}

function earliest(moments: (Date | undefined)[]): Date | undefined {
  return moments.filter((moment) => moment !== undefined).sort((a, b) => a.getTime() - b.getTime())[0];
}

function isWithin(range: Dict, now: Date): boolean {
  const [start, end] = [momentOn(clockText(range.get('start')), now), momentOn(clockText(range.get('end')), now)];
  if (end <= start) throw fault('a range must end after it starts');
  return start <= now && now <= end;
}

function cronClock(expression: string): Timetable['next'] {
  // In Salt a sixth field is the seconds, and comes last.
  const fields = expression.trim().split(/\s+/);
  try {
    const cron = new Cron(fields.length === 6 ? [fields[5], ...fields.slice(0, 5)].join(' ') : expression);
    return (now) => cron.nextRun(now) ?? undefined;
  } catch (error) {
    throw fault(`"${expression}" is not a cron expression: ${messageOf(error)}`);
  }
}

function splayOf(splay: Value = 0): () => number {
  const [start = NaN, end = NaN] = (isDict(splay) ? [splay.get('start'), splay.get('end')] : [0, splay]).map((one) =>
    Number(numeric(one)),
  );
  if (!(start <= end)) throw fault('splay must be a number of seconds, or have a start and a later end');
  return () => (start + Math.random() * (end - start)) * 1000;
}

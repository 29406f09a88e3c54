import { timerDelay } from '@salt-ts/config/internal';
import {
  type Dict,
  float,
  int,
  messageOf,
  repr,
  SALT_VERSION,
  SaltError,
  str,
  tuple,
  typeName,
  type Value,
  VERSION,
} from '@salt-ts/core/internal';
import type { Context } from '../context.js';
import { callFunction, implementFunctions } from '../functions.js';
import type { Args } from '../params.js';
import specs from '../specs/data/test.js';

export default implementFunctions(specs, {
  ping: () => true,
  true: () => true,
  false: () => false,
  echo: (_, { text }) => text,
  outputter: (_, { data }) => data,
  arg: (context, { args, kwargs }) => ({ args: tuple(args), kwargs: published(context, kwargs) }),
  arg_clean: (_, { args, kwargs }) => ({
    args: tuple(args),
    kwargs: new Map([...kwargs].filter(([key]) => !str(key).startsWith('__'))),
  }),
  arg_repr: (context, { args, kwargs }) => ({ args: repr(tuple(args)), kwargs: repr(published(context, kwargs)) }),
  arg_type: (context, { args, kwargs }) => ({
    args: args.map(classOf),
    kwargs: new Map(Array.from(published(context, kwargs), ([key, value]) => [key, classOf(value)])),
  }),
  kwarg: (context, { kwargs }) => published(context, kwargs),
  sleep: (_, { length }) => sleep(Math.trunc(length)),
  rand_sleep: (_, { max }) => sleep(Math.floor(Math.random() * (max + 1))),
  version: () => SALT_VERSION,
  versions_information: versions,
  versions_report: versionsReport,
  versions: versionsReport,
  conf_test: (context) => callFunction(context, 'config.option', ['test.foo']),
  get_opts: ({ opts }) => opts,
  opts_pkg: async ({ opts, grains }) => new Map(opts).set('grains', await grains()),
  cross_test: (context, { func, args }) => callFunction(context, func, args),
  try: (context, { module, return_try_exception, kwargs }) =>
    callFunction(context, module, [], kwargs).catch((error: unknown) =>
      return_try_exception ? messageOf(error) : null,
    ),
  fib: (_, { num }) => timed(() => fibonacci(num)),
  collatz: (_, { start }) => timed(() => collatz(start)),
  retcode({ job }, { code }) {
    job.retcode = code;
    return true;
  },
  exception(_, { message }) {
    throw new SaltError('test-exception', message);
  },
  raise_exception({ log }, { name, args }) {
    if (/^salt\.exceptions\.\w+$|^\w*(?:Error|Exception|Warning)$/.test(name)) {
      throw new SaltError('test-exception', `${name.replace(/.*\./, '')}: ${args.map(str).join(', ')}`);
    }
    log.error(`"${name}" is not the name of an exception`);
    return false;
  },
  assertion(_, { assertion }) {
    if (!assertion) throw new SaltError('test-exception', 'the assertion is false');
    return null;
  },
  random_hash: randomHash,
  rand_str: randomHash,
});

function published({ job, caller }: Context, kwargs: Dict): Dict {
  return caller === 'operator' ? new Map([...kwargs, ...job.publication]) : kwargs;
}

function classOf(value: Value): string {
  return `<class '${typeName(value)}'>`;
}

function sleep(seconds: number): Promise<true> {
  if (seconds < 0) throw new SaltError('invalid-argument', 'the time to sleep cannot be negative');
  return new Promise((resolve) => setTimeout(resolve, timerDelay(seconds * 1000), true));
}

async function versions(context: Context): Promise<Record<string, Record<string, string>>> {
  const grains = await context.grains();
  const text = (...names: string[]): string => names.map((name) => str(grains.get(name) ?? '')).join(' ');
  return {
    'Salt Version': { Salt: SALT_VERSION, 'salt-ts': VERSION },
    'Dependency Versions': { Node: process.versions.node },
    'System Versions': {
      dist: text('os', 'osrelease', 'oscodename'),
      machine: text('cpuarch'),
      release: text('kernelrelease'),
      system: text('kernel'),
    },
  };
}

async function versionsReport(context: Context): Promise<string> {
  const sections = Object.entries(await versions(context)).map(([title, entries]) =>
    [`${title}:`, ...Object.entries(entries).map(([name, version]) => `${name.padStart(14)}: ${version}`)].join('\n'),
  );
  return sections.join('\n\n');
}

function timed(compute: () => Value): Value {
  const start = performance.now();
  return tuple([compute(), float((performance.now() - start) / 1000)]);
}

function fibonacci(index: number): Value {
  if (index < 0) throw new SaltError('invalid-argument', '"num" cannot be negative');
  let [current, next] = [0n, 1n];
  for (let step = 0; step < index; step++) [current, next] = [next, current + next];
  return int(current);
}

function collatz(start: number): Value {
  if (start < 1) throw new SaltError('invalid-argument', '"start" must be at least 1');
  const steps: number[] = [];
  for (let at = start; at !== 1; at = at % 2 === 0 ? at / 2 : at * 3 + 1) steps.push(at);
  // In Salt the first halving turns the numbers into floats.
  const firstEven = steps.findIndex((step) => step % 2 === 0);
  return steps.map((step, index) => (index > firstEven ? float(step) : step));
}

async function randomHash(
  context: Context,
  { size, hash_type }: Args<typeof specs.random_hash.params>,
): Promise<Value> {
  const drawn = await callFunction(context, 'random.rand_int', [0, size]);
  return callFunction(context, 'random.hash', [str(drawn), hash_type ?? context.opts.get('hash_type') ?? 'sha256']);
}

import { once } from 'node:events';
import { connect } from 'node:net';
import { dict, Float, isDict, numeric, str, traverse, type Value } from '@salt-ts/core/internal';
import { type Attempt, Rejected, type Returner, textOf } from '../returner.js';

type Metric = readonly [path: string, value: number];

const defaults = dict({ mode: 'text' });
const DECIMAL = /^\s*[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?\s*$/i;
/** Carbon hangs up on a pickle of more than a megabyte. */
const METRICS_PER_PICKLE = 500;

export default {
  results: {
    defaults,
    send(results, attempt) {
      const metrics = results.flatMap((result) => {
        const fun = textOf(result, 'fun');
        // A virtual machine's figures must not change their name with its host.
        const base = fun.startsWith('virt.') ? fun : `${fun}.${textOf(result, 'id').replaceAll('.', '_')}`;
        return leaves(base, result.get('return') ?? null);
      });
      const stray = metrics.find((metric) => !isNumber(metric));
      if (stray && !attempt.settings.flag('skip_on_error') && !attempt.settings.flag('skip'))
        throw new Rejected(`${stray[0]} is not a number; set carbon.skip_on_error to send the rest`);
      return transmit(metrics.filter(isNumber), attempt);
    },
  },
  events: {
    defaults,
    send(events, attempt) {
      const metrics = events.flatMap((event) => leaves(textOf(event, 'tag'), traverse(event, 'data:data') ?? null));
      return transmit(metrics.filter(isNumber), attempt);
    },
  },
} satisfies Returner;

const isNumber = ([, value]: Metric): boolean => Number.isFinite(value);

function leaves(path: string, value: Value): Metric[] {
  if (isDict(value)) return [...value].flatMap(([key, item]) => leaves(`${path}.${str(key)}`, item));
  if (Array.isArray(value)) return value.flatMap((item) => leaves(`${path}.${str(item)}`, item));
  const isNumeral = typeof value === 'boolean' || (typeof value === 'string' && DECIMAL.test(value));
  return [[path, Number(isNumeral ? value : numeric(value))]];
}

async function transmit(metrics: readonly Metric[], { settings, signal }: Attempt): Promise<void> {
  const mode = settings.text('mode').toLowerCase();
  if (mode !== 'text' && mode !== 'pickle') throw settings.invalid('mode', 'must be text or pickle');
  const address = { host: settings.text('host'), port: settings.port('port') };
  if (metrics.length === 0) return;
  const payload = (mode === 'text' ? asText : asPickles)(metrics, Math.floor(Date.now() / 1000));
  const socket = connect({ ...address, signal }).on('error', () => {});
  await once(socket.end(payload), 'finish');
}

/** White space in a name would start another field, or another metric. */
function asText(metrics: readonly Metric[], time: number): Buffer {
  const lines = metrics.map(([path, value]) => `${path.replace(/\s/g, '_')} ${str(new Float(value))} ${time}\n`);
  return Buffer.from(lines.join(''));
}

/** Lists of `(path, (time, value))` in pickle protocol 2, each after its length. */
function asPickles(metrics: readonly Metric[], time: number): Buffer {
  const codes = (text: string): Buffer => Buffer.from(text, 'latin1');
  const frames: Buffer[] = [];
  for (let start = 0; start < metrics.length; start += METRICS_PER_PICKLE) {
    const items = metrics.slice(start, start + METRICS_PER_PICKLE).flatMap(([path, value]) => {
      const name = Buffer.from(path);
      return [codes('X'), lengthOf(name).reverse(), name, codes(`I${time}\nF${value}\n\x86\x86`)];
    });
    const pickle = Buffer.concat([codes('\x80\x02]('), ...items, codes('e.')]);
    frames.push(lengthOf(pickle), pickle);
  }
  return Buffer.concat(frames);
}

function lengthOf(bytes: Buffer): Buffer {
  const length = Buffer.alloc(4);
  length.writeUInt32BE(bytes.length);
  return length;
}

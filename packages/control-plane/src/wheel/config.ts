import { defineSpecs } from '@salt-ts/catalog/internal';
import { dict, isDict, MASK, str, type Value } from '@salt-ts/core/internal';
import { implementRunners } from '../runners/runner.js';

const specs = defineSpecs('config', {
  values: { doc: "The master's settings, with passwords and keys masked.", params: {} },
});

const SECRET_KEY = /pass(wd|word|phrase)?$|bindpw$|secret|token$|authorization$|(^|[._-])(sk|key)$/i;

function masked(value: Value): Value {
  if (typeof value === 'string') return value.replace(/(:\/\/[^\s/:@]*:)[^\s/]*@/g, `$1${MASK}@`);
  if (Array.isArray(value)) return value.map(masked);
  if (!isDict(value)) return value;
  const hides = (key: Value, item: Value): boolean => SECRET_KEY.test(str(key)) && Boolean(item) && item !== true;
  return new Map(Array.from(value, ([key, item]) => [key, hides(key, item) ? MASK : masked(item)]));
}

export default implementRunners(specs, {
  values(context) {
    // Those who may read events or jobs need not be allowed this.
    context.recorded = dict();
    return masked(context.master.config.opts);
  },
});

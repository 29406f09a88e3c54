import { type Data, type Dict, str, toValue, tuple, type Value } from '@salt-ts/core/internal';
import { TemplateObject } from '@salt-ts/renderer/internal';

/** What a call is taken to return when nothing answers it. */
export type StandIn = (name: string, args: readonly Value[]) => Value;

const ADDRESS = '192.0.2.10';

function account(name: Value = 'root'): Data {
  const home = name === 'root' ? '/root' : `/home/${str(name)}`;
  return { name, uid: 1000, gid: 1000, home, shell: '/bin/sh', groups: [name], members: [], passwd: 'x', fullname: '' };
}

/** The first pattern that fits a function's name gives the kind of thing that it returns. */
const SHAPES: readonly (readonly [RegExp, (args: readonly Value[]) => Data])[] = [
  [/^(?:user|group|shadow)\.info$/, ([name]) => account(name)],
  [/^cmd\.(?:run_all|script)$/, () => ({ retcode: 0, stdout: '', stderr: '', pid: 1000 })],
  [/^pkg\.(?:latest_|available_)?version$/, () => '1.0.0'],
  [/retcode$|_cmp$|[._][ug]id$/, () => 0],
  [/^environ\.get$/, ([, fallback = '']) => fallback],
  [/^network\.ip_addrs6$|\.AAAA$/, () => ['2001:db8::10']],
  [/^network\.ip_?addrs$|\.A$/, () => [ADDRESS]],
  [/^network\.interface_ip$|\.get_ip$/, () => ADDRESS],
  [/exists$|[._](?:is|has|in)_|\.(?:contains\w*|search|access|available|enabled|disabled|status)$/, () => false],
  [/^(?:mine|publish|saltutil|http)\.|\.(?:list_pkgs|interfaces|items?|stats|usage|\w*info)$/, () => new Map()],
  [/[._](?:list|ls|find|readdir|subnets|keys)(?:_|$)/, () => []],
];

/** An ordinary value of the kind that the function gives. Text names the call, so that two answers differ. */
export const likelyValue: StandIn = (name, args) => {
  const shape = SHAPES.find(([pattern]) => pattern.test(name));
  if (shape) return toValue(shape[1](args));
  const words = ['unknown', name, ...args.filter((one) => typeof one === 'string')];
  return words
    .join('-')
    .replace(/[^\w.]+/g, '-')
    .slice(0, 80);
};

/** A value that allows every use, and is true, equal and present wherever the likely one is not. */
export const anyValue: StandIn = (name, args) => new Anything(digitsOf(str(likelyValue(name, args))));

/** Digits, so that even a filter which reads its text gives something of another kind. */
function digitsOf(text: string): string {
  return String(Array.from(text).reduce((sum, char) => (sum * 31 + char.charCodeAt(0)) % 9_999_991, 7) + 1);
}

class Anything extends TemplateObject {
  readonly typeName = 'stand-in';

  constructor(
    private readonly text: string,
    private readonly method = '',
  ) {
    super();
  }

  repr(): string {
    return this.text;
  }

  override attribute(name: string): Value {
    return new Anything(this.text, name);
  }

  override item(): Value {
    return this;
  }

  override call(_args: Value[], _kwargs: Dict | undefined): Value {
    return this;
  }

  override operate(): Value {
    return this;
  }

  override items(): Value[] {
    const item = new Anything(this.text);
    if (/split|partition/.test(this.method)) return [item, new Anything(`${this.text}0`)];
    return [this.method === 'items' ? tuple([item, item]) : item];
  }

  override size(): number {
    return 1;
  }

  override contains(): boolean {
    return true;
  }

  override equals(): boolean {
    return true;
  }

  override compare(): number {
    return 0;
  }
}

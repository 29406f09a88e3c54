import { readFileSync } from 'node:fs';
import path from 'node:path';
import {
  decodeSource,
  type Dict,
  didYouMean,
  errorCode,
  isDict,
  messageOf,
  SaltError,
  type Source,
  str,
  type Value,
} from '@salt-ts/core/internal';
import { loadYaml, locateInYaml } from '@salt-ts/renderer/internal';

export function readSourceFile(file: string): Source {
  let bytes: Uint8Array;
  try {
    bytes = readFileSync(file);
  } catch (error) {
    const why = errorCode(error) === 'ENOENT' ? 'there is no such file' : messageOf(error);
    throw new SaltError('bad-config', `cannot read ${file}: ${why}`);
  }
  return decodeSource(file, bytes);
}

/** A value in a YAML file of settings, which refuses what is of the wrong kind and says where. */
export class SettingsNode {
  private constructor(
    readonly value: Value,
    private readonly source: Source,
    private readonly steps: readonly Value[],
  ) {}

  static parse(source: Source): SettingsNode {
    return new SettingsNode(loadYaml(source), source, []);
  }

  static read(file: string): SettingsNode {
    return SettingsNode.parse(readSourceFile(file));
  }

  refuse(problem: string, help?: string): never {
    const name = this.steps.findLast((step) => typeof step === 'string');
    const span = locateInYaml(this.source, this.steps, 'key');
    throw new SaltError('bad-config', `${name === undefined ? 'this' : `"${name}"`} ${problem}`, { span, help });
  }

  dict(): Dict {
    const value = this.value ?? new Map();
    return isDict(value) ? value : this.refuse('must be a dict');
  }

  entries(): [string, SettingsNode][] {
    return Array.from(this.dict(), ([key, value]) => [str(key), this.#child(key, value)]);
  }

  /** The members of a dict that may have only these keys. */
  fields<const K extends string>(keys: readonly K[]): Partial<Record<K, SettingsNode>> {
    const entries = this.entries();
    for (const [key, node] of entries) {
      if (keys.some((known) => known === key)) continue;
      node.refuse('is not a setting', didYouMean(key, keys) ?? `the settings here are ${keys.join(', ')}`);
    }
    return Object.fromEntries(entries) as Partial<Record<K, SettingsNode>>;
  }

  /** One value stands for a list of it. */
  items(): SettingsNode[] {
    if (this.value === null) return [];
    return Array.isArray(this.value) ? this.value.map((item, index) => this.#child(index, item)) : [this];
  }

  text(): string {
    return typeof this.value === 'string' && this.value !== '' ? this.value : this.refuse('must be text');
  }

  /** A path, from the folder of the file that gives it. */
  path(): string {
    return path.resolve(path.dirname(this.source.file), this.text());
  }

  /** Settings written in place, or in the file that is named. */
  inlineOrFile(): SettingsNode {
    return typeof this.value === 'string' ? SettingsNode.read(this.path()) : this;
  }

  #child(step: Value, value: Value): SettingsNode {
    return new SettingsNode(value, this.source, [...this.steps, step]);
  }
}

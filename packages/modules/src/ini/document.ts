import { type Dict, dict, isDict, SaltError, str } from '@salt-ts/core/internal';

interface Option {
  readonly key: string;
  readonly indent: string;
  value: string;
}

interface Section {
  /** Null for what precedes the first heading. */
  readonly name: string | null;
  /** A line that is not an option, such as a comment, is kept as it stands. */
  lines: (Option | string)[];
}

const isOption = (line: Option | string): line is Option => typeof line !== 'string';

/** An INI file. It is written back in Salt's layout, with its comments and repeated keys. */
export class IniDocument {
  #sections: Section[] = [{ name: null, lines: [] }];

  constructor(
    text: string,
    private readonly separator: string,
  ) {
    if (separator === '') throw new SaltError('invalid-argument', 'the separator cannot be empty');
    for (const line of text.split(/\r?\n/)) if (line.trim() !== '') this.#read(line);
  }

  #read(line: string): void {
    const lines = this.#sections.at(-1)?.lines ?? [];
    const [bare, last] = [line.trim(), lines.at(-1)];
    const indent = line.slice(0, line.length - line.trimStart().length);
    const [, name, remark] = /^\[(.+?)\]\s*([#;].*)?$/.exec(bare) ?? [];
    const split = bare.indexOf(this.separator);
    if (name !== undefined) this.#sections.push({ name, lines: remark === undefined ? [] : [remark] });
    else if (/^[#;]/.test(bare)) lines.push(line);
    else if (last !== undefined && isOption(last) && indent.length > last.indent.length) last.value += `\n${line}`;
    else if (split < 1) lines.push(line);
    else
      lines.push({ key: bare.slice(0, split).trim(), indent, value: bare.slice(split + this.separator.length).trim() });
  }

  #named(name: string | null): Section[] {
    return this.#sections.filter((section) => section.name === name);
  }

  has(section: string | null): boolean {
    return this.#named(section).length > 0;
  }

  options(section: string | null): Map<string, string> {
    return new Map(
      this.#named(section).flatMap(({ lines }) => lines.filter(isOption).map(({ key, value }) => [key, value])),
    );
  }

  toDict(): Dict {
    return new Map<string, string | Dict>([
      ...this.options(null),
      ...this.#sections.flatMap(({ name }) => (name === null ? [] : [[name, this.options(name)] as const])),
    ]);
  }

  addSection(name: string): void {
    if (!this.has(name)) this.#sections.push({ name, lines: [] });
  }

  removeSection(name: string): void {
    this.#sections = this.#sections.filter((section) => section.name !== name);
  }

  /** Of a repeated key, the last is the one that counts. */
  #set(section: string | null, key: string, value: string): void {
    const parts = this.#named(section);
    const options = parts.flatMap(({ lines }) => lines.filter(isOption));
    const option = options.findLast((one) => one.key === key);
    if (option) option.value = value;
    else parts.at(-1)?.lines.push({ key, value, indent: options.at(-1)?.indent ?? '' });
  }

  removeOption(section: string | null, key: string): string | undefined {
    const old = this.options(section).get(key);
    for (const part of this.#named(section))
      part.lines = part.lines.filter((line) => !isOption(line) || line.key !== key);
    return old;
  }

  /** Sets options, and reports each difference with its `before` and `after`. `strict` drops a section's other options. */
  update(settings: Dict, strict = false): Dict {
    const changes: Dict = new Map();
    for (const [key, setting] of settings) {
      const name = str(key);
      if (!isDict(setting)) {
        for (const entry of this.#updateSection(null, new Map([[name, setting]]), false)) changes.set(...entry);
        continue;
      }
      const isNew = !this.has(name);
      this.addSection(name);
      const own = this.#updateSection(name, setting, strict);
      if (isNew || own.size > 0) changes.set(name, isNew ? dict({ before: null, after: this.options(name) }) : own);
    }
    return changes;
  }

  #updateSection(section: string | null, settings: Dict, strict: boolean): Dict {
    const present = this.options(section);
    const wanted = new Map(Array.from(settings, ([key, value]) => [str(key), str(value)]));
    const changes: Dict = new Map();
    for (const key of strict ? present.keys() : []) {
      if (!wanted.has(key)) changes.set(key, dict({ before: this.removeOption(section, key), after: null }));
    }
    for (const [key, after] of wanted) {
      if (present.get(key) === after.trim()) continue;
      this.#set(section, key, after);
      changes.set(key, dict({ before: present.get(key) ?? null, after }));
    }
    return changes;
  }

  format(newline: string, spaced: boolean): string {
    const joint = spaced && this.separator !== ' ' ? ` ${this.separator} ` : this.separator;
    const blocks = this.#sections.map(({ name, lines }) => [
      ...(name === null ? [] : [`[${name}]`]),
      ...lines.flatMap((line, at) =>
        isOption(line) ? [line.indent + line.key + joint + line.value] : this.#spaced(line, lines[at - 1]),
      ),
    ]);
    return blocks
      .filter((block) => block.length > 0)
      .map((block) => `${block.join('\n')}\n`)
      .join('\n')
      .replaceAll('\n', newline);
  }

  /** A comment that follows an option is set off by a blank line. */
  #spaced(line: string, previous: Option | string | undefined): string[] {
    return previous !== undefined && isOption(previous) && /^\s*[#;]/.test(line) ? ['', line] : [line];
  }
}

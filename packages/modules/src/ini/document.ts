import { type Dict, dict, isDict, SaltError, str } from '@salt-ts/core/internal';

interface Option {
  readonly key: string;
  readonly indent: string;
  value: string;
}

interface Section {
  /** Null for what precedes the first heading. */
  readonly name: string | null;
  /** A line that is not an option, such as a comment or a blank one, is kept as it stands. */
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
    let previous: Option | undefined;
    let blanks: string[] = [];
    for (const line of text.split(/\r?\n/)) {
      if (line.trim() === '') blanks.push(line);
      else [previous, blanks] = [this.#read(line, blanks, previous), []];
    }
  }

  /** Takes a line with the blank ones above it, and gives the option that the next line may continue. */
  #read(line: string, blanks: readonly string[], previous: Option | undefined): Option | undefined {
    const lines = this.#sections.at(-1)?.lines ?? [];
    const bare = line.trim();
    const indent = line.slice(0, line.length - line.trimStart().length);
    const [, name, remark] = /^\[(.+?)\]\s*([#;].*)?$/.exec(bare) ?? [];
    if (name !== undefined) {
      this.#sections.push({ name, lines: remark === undefined ? [] : [remark] });
      return undefined;
    }
    const isComment = /^[#;]/.test(bare);
    if (!isComment && previous && indent.length > previous.indent.length) {
      previous.value = [previous.value, ...blanks, line].join('\n');
      return previous;
    }
    if (lines.length > 0) lines.push(...blanks);
    const split = bare.indexOf(this.separator);
    if (isComment || split < 1) {
      lines.push(line);
      return undefined;
    }
    const option = {
      key: bare.slice(0, split).trim(),
      indent,
      value: bare.slice(split + this.separator.length).trim(),
    };
    this.#add(lines, option);
    return option;
  }

  /** The first option of its name takes the place of a `#name = example` line. */
  #add(lines: Section['lines'], option: Option): void {
    const isExample = (line: Option | string): boolean => {
      const [key = '', value] = isOption(line) ? [] : line.replace(/^#+\s*/, '').split(this.separator, 2);
      return !isOption(line) && line.startsWith('#') && value !== undefined && key.trim() === option.key;
    };
    // Indented options stay where they are: elsewhere they could read as part of another's value.
    const isMovable =
      option.indent === '' && !lines.some((line) => isOption(line) && (line.key === option.key || line.indent !== ''));
    const at = isMovable ? lines.findIndex(isExample) : -1;
    // So could an indented line below the example.
    const below = at < 0 ? undefined : lines.slice(at + 1).find((line) => isOption(line) || line.trim() !== '');
    if (at < 0 || (typeof below === 'string' && /^\s+[^\s#;]/.test(below))) lines.push(option);
    else lines[at] = option;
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
    else this.#add(parts.at(-1)?.lines ?? [], { key, value, indent: options.at(-1)?.indent ?? '' });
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
      ...lines.map((line) => (isOption(line) ? line.indent + line.key + joint + line.value : line)),
    ]);
    return blocks
      .filter((block) => block.length > 0)
      .map((block) => `${block.join('\n')}\n`)
      .join('\n')
      .replaceAll('\n', newline);
  }
}

import { readFileSync } from 'node:fs';
import { codecNamed } from '../file/encodings.js';
import { expandHome, statOf } from '../file/paths.js';
import { newlineOf } from '../file/text.js';
import { writeFileAtomically } from '../host/atomic-write.js';
import { SaltError } from '@salt-ts/core/internal';
import { IniDocument } from './document.js';

export interface IniStyle {
  readonly separator: string;
  readonly encoding: string | null;
  readonly no_spaces?: boolean;
}

export interface IniFile {
  readonly document: IniDocument;
  save(): Promise<void>;
}

/** A missing file reads as empty. */
export async function openIni(name: string, { separator, encoding, no_spaces = false }: IniStyle): Promise<IniFile> {
  const path = expandHome(name);
  const codec = await codecNamed(encoding);
  const text = statOf(path) ? codec.decode(readFileSync(path)) : '';
  if (text.includes('\0'))
    throw new SaltError('binary-file', `${path} is binary or UTF-16`, { help: 'give its encoding' });
  const mark = text.startsWith('\ufeff') ? '\ufeff' : '';
  const document = new IniDocument(text.slice(mark.length), separator);
  return {
    document,
    save: () => writeFileAtomically(path, codec.encode(mark + document.format(newlineOf(text), !no_spaces))),
  };
}

import { type Data, Float, PyObject, SaltError } from '@salt-ts/core/internal';
import { MAX_DEPTH } from '@salt-ts/transport/internal';

/**
 * Writes msgpack as Salt does: bytes go as `str`, a tuple as a list, and an integer beyond 64 bits as its digits.
 * An object such as a date goes as its text. A key whose value is undefined is left out.
 */
export function pack(data: Data): Buffer {
  const writer = new Writer();
  writer.write(data, 1);
  return writer.written;
}

class Writer {
  #bytes = Buffer.alloc(512);
  #at = 0;

  get written(): Buffer {
    return this.#bytes.subarray(0, this.#at);
  }

  write(data: Data | undefined, depth: number): void {
    if (depth > MAX_DEPTH)
      throw new SaltError('too-deep', `the data holds itself, or nests deeper than ${MAX_DEPTH} levels`);
    if (data === null || data === undefined) this.#open(0xc0, 0);
    else if (typeof data === 'boolean') this.#open(data ? 0xc3 : 0xc2, 0);
    else if (typeof data === 'string' || data instanceof Uint8Array) this.#writeText(data);
    else if (typeof data === 'bigint') this.#writeLong(data);
    else if (typeof data === 'number' && Number.isSafeInteger(data)) this.#writeInt(data);
    else if (typeof data === 'number') this.#writeFloat(data);
    else if (data instanceof Float) this.#writeFloat(data.value);
    else if (data instanceof PyObject) this.#writeText(data.str());
    else if (Array.isArray(data)) {
      this.#writeLength(data.length, 0x90, 16, 0xdc);
      for (const item of data as Data[]) this.write(item, depth + 1);
    } else {
      const all: [Data, Data | undefined][] = data instanceof Map ? [...data] : Object.entries(data);
      const entries = all.filter(([, item]) => item !== undefined);
      this.#writeLength(entries.length, 0x80, 16, 0xde);
      for (const entry of entries) for (const item of entry) this.write(item, depth + 1);
    }
  }

  /** Gives the place of `length` further bytes. The buffer may be another one afterwards. */
  #reserve(length: number): number {
    const start = this.#at;
    this.#at += length;
    if (this.#at > this.#bytes.length) this.#bytes = Buffer.concat([this.#bytes], this.#at + this.#bytes.length);
    return start;
  }

  #open(type: number, length: number): number {
    const at = this.#reserve(1 + length);
    this.#bytes[at] = type;
    return at + 1;
  }

  #writeLength(length: number, shortType: number, shortLimit: number, longType: number): void {
    const field = length < shortLimit ? 0 : length < 0x10000 ? 2 : 4;
    const at = this.#open(field === 0 ? shortType + length : longType + (field === 4 ? 1 : 0), field);
    if (field > 0) this.#bytes.writeUIntBE(length, at, field);
  }

  #writeText(text: string | Uint8Array): void {
    const length = Buffer.byteLength(text);
    this.#writeLength(length, 0xa0, 32, 0xda);
    const at = this.#reserve(length);
    if (typeof text === 'string') this.#bytes.write(text, at);
    else this.#bytes.set(text, at);
  }

  #writeInt(value: number): void {
    if (value >= -32 && value < 128) return void this.#open(value & 0xff, 0);
    const order = [1, 2, 4].findIndex((size) => (value < 0 ? -value * 2 <= 256 ** size : value < 256 ** size));
    if (order === -1) return this.#writeLong(BigInt(value));
    const at = this.#open((value < 0 ? 0xd0 : 0xcc) + order, 2 ** order);
    if (value < 0) this.#bytes.writeIntBE(value, at, 2 ** order);
    else this.#bytes.writeUIntBE(value, at, 2 ** order);
  }

  #writeLong(value: bigint): void {
    if (value >= 2n ** 64n || value < -(2n ** 63n)) return this.#writeText(value.toString());
    const at = this.#open(value < 0 ? 0xd3 : 0xcf, 8);
    this.#bytes.writeBigUInt64BE(BigInt.asUintN(64, value), at);
  }

  #writeFloat(value: number): void {
    const at = this.#open(0xcb, 8);
    this.#bytes.writeDoubleBE(value, at);
  }
}

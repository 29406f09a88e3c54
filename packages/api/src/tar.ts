const BLOCK = 512;

/** A ustar archive of a few small files with short names, each readable only by its owner. */
export function tarOf(files: Readonly<Record<string, string>>): Buffer {
  const members = Object.entries(files).map(([name, text]) => {
    const size = Buffer.byteLength(text);
    const member = Buffer.alloc(BLOCK + Math.ceil(size / BLOCK) * BLOCK);
    const octal = (at: number, digits: number, value: number): number =>
      member.write(value.toString(8).padStart(digits, '0'), at);
    member.write(name);
    octal(100, 7, 0o600);
    octal(108, 7, 0);
    octal(116, 7, 0);
    octal(124, 11, size);
    octal(136, 11, Math.floor(Date.now() / 1000));
    // The checksum counts its own field as spaces. The type, a regular file, follows it.
    member.write('        0', 148);
    member.write('ustar\u000000', 257);
    octal(
      148,
      7,
      member.reduce((sum, byte) => sum + byte),
    );
    member.write(text, BLOCK);
    return member;
  });
  return Buffer.concat([...members, Buffer.alloc(2 * BLOCK)]);
}

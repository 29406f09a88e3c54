import { mustRun } from '../host/run.js';

/** The letters that lsattr shows for a file. */
export async function readFlags(path: string): Promise<string> {
  return (await mustRun(['lsattr', '-d', '--', path])).split(' ')[0]?.replaceAll('-', '') ?? '';
}

/** The chattr operands that lead from one set of flags to another. `e`, for extents, is the file system's own. */
export function flagOperands(present: string, wanted: string): string[] {
  const lacking = (these: string, those: string): string[] =>
    these.split('').filter((flag) => flag !== 'e' && !those.includes(flag));
  return [...lacking(wanted, present).map((flag) => `+${flag}`), ...lacking(present, wanted).map((flag) => `-${flag}`)];
}

/** `path` is absolute, so chattr cannot take it for a flag. */
export async function setFlags(path: string, wanted: string): Promise<{ old: string; new: string } | undefined> {
  const old = await readFlags(path);
  const operands = flagOperands(old, wanted);
  if (operands.length === 0) return undefined;
  await mustRun(['chattr', ...operands, path]);
  return { old, new: await readFlags(path) };
}

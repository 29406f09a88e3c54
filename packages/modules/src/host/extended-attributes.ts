const PRESERVE = ['--attributes-only', '--preserve=all', '--no-preserve=timestamps,links'];

/**
 * Copies the ACL, SELinux label and other extended attributes between two open files. Node has no call for them,
 * so GNU cp does it. Where cp is missing or is BusyBox's, they are not carried over.
 */
export async function copyExtendedAttributes(from: number, to: number): Promise<void> {
  const { spawn } = await import('node:child_process');
  const child = spawn('cp', [...PRESERVE, '/proc/self/fd/3', '/proc/self/fd/4'], {
    stdio: ['ignore', 'ignore', 'ignore', from, to],
    env: { PATH: `/usr/bin:/bin:${process.env.PATH ?? ''}` },
  });
  await new Promise((resolve) => child.once('close', resolve).once('error', resolve));
}

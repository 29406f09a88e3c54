/** Options that only mount(8) or its helpers read, or that the kernel shows in some other way or not at all. */
const UNSEEN =
  /^(defaults|(no)?auto|(no)?users?|owner|group|nofail|nobootwait|_netdev|r?bind|loop|remount|[bf]g|(no)?intr|ac|guest|(r?(private|shared|slave))|[xX]-.*|(comment|user|username|pass|password|credentials|secret|secretfile|retry|actimeo|port|sec|offset|sizelimit|nfsvers|vers|[rw]size|backup-volfile-servers|direct-io-mode)=.*)$/;

/** Defaults, which show only as the absence of their opposite. */
const OPPOSITES = new Map([
  ['exec', 'noexec'],
  ['suid', 'nosuid'],
  ['dev', 'nodev'],
  ['async', 'sync'],
  ['atime', 'noatime'],
  ['diratime', 'nodiratime'],
  ['strictatime', 'relatime'],
  ['acl', 'noacl'],
  ['user_xattr', 'nouser_xattr'],
]);

/** Options in the way that the kernel writes them. */
function canonical(option: string): string {
  const [, key, digits, unit = ''] = /^(\w+)=(\d+)([kmgt]?)$/i.exec(option) ?? [];
  if (key === undefined) return option;
  return `${key}=${Number(digits) * 1024 ** (unit ? 'kmgt'.indexOf(unit.toLowerCase()) + 1 : 0)}`;
}

/** A percentage or a name is turned into a number, and a default value is left out. */
function cannotBeCompared(option: string): boolean {
  return UNSEEN.test(option) || /^size=.*%$|^[ug]id=(\D|0$)|^mode=0?1777$/.test(option);
}

/** The wanted options that the kernel does not show for a mount. */
export function missingOptions(wanted: readonly string[], shown: readonly string[]): string[] {
  const active = new Set(shown.map(canonical));
  return wanted.filter((option) => {
    const opposite = OPPOSITES.get(option);
    return opposite === undefined ? !cannotBeCompared(option) && !active.has(canonical(option)) : active.has(opposite);
  });
}

/** The flags that a remount clears when it is not given them. */
export function droppedFlags(old: readonly string[], wanted: readonly string[], shown: readonly string[]): string[] {
  return old.filter(
    (option) => /^(ro|noexec|nosuid|nodev|sync)$/.test(option) && !wanted.includes(option) && shown.includes(option),
  );
}

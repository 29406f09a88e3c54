/** Salt's files whose functions go by another name. */
const CALLED = new Map([
  ['aptpkg', 'pkg'],
  ['cmdmod', 'cmd'],
  ['debconfmod', 'debconf'],
  ['dockermod', 'docker'],
  ['groupadd', 'group'],
  ['ini_manage', 'ini'],
  ['linux_shadow', 'shadow'],
  ['linux_sysctl', 'sysctl'],
  ['localemod', 'locale'],
  ['logmod', 'log'],
  ['mod_random', 'random'],
  ['pacmanpkg', 'pkg'],
  ['pip_state', 'pip'],
  ['systemd_service', 'service'],
  ['useradd', 'user'],
  ['virtualenv_mod', 'virtualenv'],
  ['yumpkg', 'pkg'],
  ['zypperpkg', 'pkg'],
]);

/** The built-in function or state that stands for `member` of `salt.modules.<stem>` or `salt.states.<stem>`. */
export function forwardedName(stem: string, member: string): string {
  return `${CALLED.get(stem) ?? stem}.${member.replace(/_$/, '')}`;
}

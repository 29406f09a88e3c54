import { str } from '@salt-ts/core/internal';
import { quoted } from './openssh.js';
import type { Host } from './roster.js';
import type { Artefact, Runtime } from './runtime.js';

// The host's shell reads these scripts from the connection, one at a time. Each is one compound command that ends by
// saying something, and nothing more is sent until it has, so the shell never reads ahead into what is not for it.

/** Starts the lines that are for us, among whatever the login scripts print. */
export const MARK = '@salt-ts ';
export const SUDO_PROMPT = `${MARK}sudo`;

/** Only this goes through the login shell, which need not be a POSIX one. */
export function openingCommand({ sudo, sudo_user, passwd }: Host): string {
  const shell = `sh -c 'echo; echo ${MARK}shell; exec sh'`;
  if (!sudo) return shell;
  const asking = passwd === undefined ? '-n' : `-S -p '${SUDO_PROMPT}'`;
  return `sudo ${asking} ${sudo_user === undefined ? '' : `-u ${quoted(sudo_user)} `}-H -- ${shell}`;
}

/** Makes or checks the private folder, and says what kind of host this is. */
export function surveyScript(host: Host, suffix: string, wipes: boolean): string {
  const folder = host.thin_dir === undefined ? '/var/tmp/.salt-ts-$(id -u)' : quoted(host.thin_dir);
  return `{
say() { echo "${MARK}$*"; }
fail() { say "failed $*"; exit 1; }
${host.set_path === undefined ? '' : `PATH="${host.set_path.replace(/["`\\]|\$\(/g, '\\$&')}"; export PATH`}
mask=${host.cmd_umask === undefined ? '$(umask)' : quoted(str(host.cmd_umask))}; umask 077
dir=${folder}${suffix}
[ -d "$dir" ] || mkdir -p "$dir" || fail "cannot make $dir; set thin_dir in the roster"
set -- $(ls -ldn "$dir")
case "$1 $3" in drwx------*" $(id -u)") ;; *) fail "$dir must be a folder of this user's alone, with mode 0700" ;; esac
dir=$(cd "$dir" && pwd -P)
${wipes ? `trap 'rm -rf "$dir/runtime" "$dir/root"; rmdir "$dir" 2>/dev/null' EXIT` : ''}
hash_of() { { sha256sum || shasum -a 256 || openssl dgst -sha256 -r; } <"$1" 2>/dev/null; }
holds() {
  [ -f "$1" ] && [ "$(wc -c <"$1")" -eq "$3" ] || return 1
  [ -f "$1.checked" ] && ! [ "$1" -nt "$1.checked" ] && return
  set -- "$1" "$2" $(hash_of "$1")
  [ "\${3:-$2}" = "$2" ] && : >"$1.checked"
}
libc=glibc; for loader in /lib/ld-musl-*; do [ -e "$loader" ] && ! getconf GNU_LIBC_VERSION >/dev/null 2>&1 && libc=musl; done
say platform $(uname -sm) $libc $(command -v gzip >/dev/null && echo gzip || echo plain) $(node --version 2>/dev/null)
}
`;
}

const pathOf = ({ sha256, name }: Artefact): string => `"$dir/runtime/${sha256.slice(0, 24)}/${name}"`;

/** Says `missing` with the index of each artefact that is absent or altered. */
export function inventoryScript(artefacts: readonly Artefact[]): string {
  const checks = artefacts.map(
    (one, index) => `holds ${pathOf(one)} ${one.sha256} ${one.size} || missing="$missing ${index}"`,
  );
  return `{ missing=\n${checks.join('\n')}\nsay missing $missing; }\n`;
}

/** Takes `length` bytes from the connection. The file gets its name only once its hash is right. */
export function receiveScript(artefact: Artefact, length: number, gzipped: boolean): string {
  return `{
file=${pathOf(artefact)}; mkdir -p "\${file%/*}"; say send
head -c ${length} ${gzipped ? '| gzip -d ' : ''}>"$file.$$" && holds "$file.$$" ${artefact.sha256} ${artefact.size} ||
  { rm -f "$file.$$"; fail "${artefact.name} did not arrive whole in $dir; is that disk full?"; }
chmod 700 "$file.$$" && mv -f "$file.$$" "$file" && mv -f "$file.$$.checked" "$file.checked" || fail "cannot write in $dir"
say stored
}
`;
}

/** The agent says `ready` itself. `stopped` means that it could not start, as when the host's libc is too old. */
export function startScript({ program, code }: Runtime): string {
  const words = [program ? pathOf(program) : 'node', ...code.map(pathOf), '"$dir/root"'];
  return `{ (umask "$mask"; exec ${words.join(' ')}) && exit; say stopped; }\n`;
}

import { type Args, p, type Param } from '../../params.js';

const WINDOWS = 'it is for Windows';

/** Every option of a command. Each function and state lists its own in Salt's order, and takes the rest by keyword. */
export const commandParams = {
  cwd: p.string('The folder to run in. The default is the home of the user who runs it.').unsettable(),
  stdin: p.string('Text for standard input. The two characters `\\n` stand for a newline.').optional(),
  runas: p.string('The user to run as, with the environment of a login.').unsettable(),
  group: p.string('The group to run as.').unsettable(),
  shell: p.string('The shell. The default is $SHELL, or /bin/sh.').unsettable(),
  python_shell: p
    .bool('Whether a shell reads the command. By default one does for an operator, and not for a template.')
    .optional(),
  env: p.any('Variables to set: a dict, or a list of dicts.').optional(),
  clean_env: p.bool('Pass on no variable other than those of `env`.').default(false),
  template: p.string('The engine that renders the command and `cwd`, or the script.').unsettable(),
  rstrip: p.bool('Drop white space from the end of the output.').default(true),
  umask: p.string('The umask, in octal.').optional(),
  output_encoding: p.string('The encoding of the output. The default is UTF-8.').unsettable(),
  output_loglevel: p
    .string('The level at which the output is logged. With `quiet`, nothing is logged.')
    .default('debug'),
  log_callback: p.unsupported('it takes a Python function'),
  hide_output: p.bool('Leave the output out of the return.').default(false),
  timeout: p.number('Seconds after which the command is killed.').unsettable(),
  reset_system_locale: p.bool('Run in the C locale.').default(true),
  ignore_retcode: p.bool("Keep a failure out of the log and the job's exit status.").default(false),
  saltenv: p.string('The environment for `salt://` files.').optional(),
  use_vt: p.bool('Log the output as it comes. No terminal is made.').default(false),
  redirect_stderr: p.bool('Send standard error to standard output.').optional(),
  bg: p.bool('Start the command and do not wait for it.').default(false),
  password: p.unsupported(WINDOWS),
  encoded_cmd: p.unsupported(WINDOWS, false),
  raise_err: p.bool('Make a failure an error of the call.').default(false),
  prepend_path: p.string('Folders to put first in PATH.').unsettable(),
  success_retcodes: p.strings('Exit codes that count as 0.').default([]),
  success_stdout: p.strings('Texts that, found in standard output, make the exit code 0.').default([]),
  success_stderr: p.strings('Texts that, found in standard error, make the exit code 0.').default([]),
  stdin_raw_newlines: p.bool('Leave `\\n` in `stdin` as it is.').default(false),
};

export type CommandOptions = Args<typeof commandParams>;

/** All the options: first those that `order` names, then the others. */
export function commandParamsIn(order: string): typeof commandParams {
  const all: Readonly<Record<string, Param<unknown>>> = commandParams;
  return { ...Object.fromEntries(order.split(' ').map((name) => [name, all[name]])), ...commandParams };
}

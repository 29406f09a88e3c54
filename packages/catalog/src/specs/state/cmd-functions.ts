import { p } from '../../params.js';
import { defineSpecs } from '../../spec.js';
import { commandParams, commandParamsIn } from './cmd-params.js';

const cmd = p.any('The command: text, or a list of words.');
const kwargs = p.keywords('Other keywords are warned of, and likely misspellings are refused.');
const WHO = 'cwd stdin runas group shell';
const LOGGING = 'output_encoding output_loglevel log_callback';
const LIMITS = 'timeout reset_system_locale ignore_retcode saltenv use_vt';
const SUCCESS = 'success_retcodes success_stdout success_stderr';
const MIDDLE = `env clean_env template rstrip umask ${LOGGING} hide_output ${LIMITS}`;

const command = (order: string) => ({ cmd, ...commandParamsIn(order), kwargs });
const oneStream = command(`${WHO} python_shell ${MIDDLE} password prepend_path ${SUCCESS}`);
const script = (order: string) => ({
  source: p.string('The script: a `salt://` or http(s) URL, or a path on the minion.'),
  args: p.any('Its arguments: text, or a list of words.').optional(),
  ...commandParamsIn(`${WHO} python_shell env template umask ${order}`),
  kwargs: p.keywords('Variables for the template.'),
});
const { cwd, ...byKeyword } = commandParams;
const code = {
  lang: p.string('The interpreter.'),
  code: p.string('The program.'),
  cwd,
  args: p.strings("The program's arguments.").default([]),
  ...byKeyword,
};

export const cmdFunctionSpecs = defineSpecs('cmd', {
  run: {
    doc: 'Run a command, and give its output, standard error included.',
    params: command(
      `${WHO} python_shell ${MIDDLE} redirect_stderr bg password encoded_cmd raise_err prepend_path ${SUCCESS}`,
    ),
  },
  shell: {
    doc: 'As `cmd.run`, through a shell whoever calls it.',
    params: command(`${WHO} ${MIDDLE} bg password prepend_path ${SUCCESS}`),
  },
  run_stdout: { doc: 'Run a command, and give its standard output.', params: oneStream },
  run_stderr: { doc: 'Run a command, and give its standard error.', params: oneStream },
  run_all: {
    doc: 'Run a command, and give its `pid`, `retcode`, `stdout` and `stderr`.',
    params: command(`${WHO} python_shell ${MIDDLE} redirect_stderr password encoded_cmd prepend_path ${SUCCESS}`),
  },
  retcode: {
    doc: 'Run a command, and give its exit code.',
    params: command(`${WHO} python_shell env clean_env template umask ${LOGGING} ${LIMITS} password ${SUCCESS}`),
  },
  run_bg: {
    doc: 'Start a command, and give its `pid` without waiting for it.',
    unlikeSaltFrom: 'stdin',
    params: command(`cwd runas group shell python_shell env clean_env template umask timeout ${LOGGING}`),
  },
  script: {
    doc: 'Fetch a script and run it. The return is that of `cmd.run_all`.',
    params: script(`${LOGGING} hide_output timeout reset_system_locale saltenv use_vt bg password ${SUCCESS}`),
  },
  script_retcode: {
    doc: 'Fetch a script, render it with Jinja unless `template` says otherwise, run it and give its exit code.',
    params: {
      ...script(`timeout reset_system_locale saltenv ${LOGGING} use_vt password ${SUCCESS}`),
      template: p.any('The engine that renders the script. With None or False, none does.').default('jinja'),
    },
  },
  exec_code: { doc: 'Run a program given as text, and give its standard output.', params: code },
  exec_code_all: { doc: 'Run a program given as text. The return is that of `cmd.run_all`.', params: code },
  which: { doc: 'Give the path of a program, or None.', light: true, params: { cmd: p.string('The program.') } },
  which_bin: {
    doc: 'Give the path of the first of some programs that is installed, or None.',
    light: true,
    params: { cmds: p.strings('The programs.') },
  },
  has_exec: { doc: 'Tell whether a program is installed.', light: true, params: { cmd: p.string('The program.') } },
  shells: { doc: 'List the shells in /etc/shells.', light: true, params: {} },
});

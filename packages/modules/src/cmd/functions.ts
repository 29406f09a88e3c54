import { readFileSync } from 'node:fs';
import {
  type Args,
  cmdFunctionSpecs as specs,
  type CommandOptions,
  type Context,
  implementFunctions,
  type Spec,
} from '@salt-ts/catalog/internal';
import { type Dict, SaltError, str, truthy, type Value } from '@salt-ts/core/internal';
import { findProgram } from '../host/run.js';
import { checkStrayKeywords } from '../host/stray-keywords.js';
import { type CommandResult, type Ran, runCommand } from './command.js';
import { MissingScript, runScript, withScriptFile } from './script.js';

type CommandArgs = CommandOptions & { readonly cmd: Value; readonly kwargs: Dict };

function shown({ result }: Ran, options: CommandOptions): CommandResult {
  if (options.raise_err && result.retcode && !options.ignore_retcode) {
    const output = options.hide_output ? '' : `: ${result.stderr || result.stdout}`;
    throw new SaltError('command-failed', `the command exited with ${result.retcode}${output}`);
  }
  return options.hide_output ? { ...result, stdout: '', stderr: '' } : result;
}

async function run(context: Context, spec: Spec, args: CommandArgs): Promise<CommandResult> {
  checkStrayKeywords(context, spec, args.kwargs);
  return shown(await runCommand(context, args.cmd, args), args);
}

async function script(
  context: Context,
  args: Args<typeof specs.script.params>,
): Promise<CommandResult & { cache_error?: true }> {
  try {
    return shown(await runScript(context, { ...args, variables: templateVariables(args.kwargs) }, args), args);
  } catch (error) {
    if (!(error instanceof MissingScript)) throw error;
    context.log.error(error.message);
    context.job.retcode = 1;
    return { pid: 0, retcode: 1, stdout: '', stderr: '', cache_error: true };
  }
}

/** The keywords themselves, and what `context` among them holds. */
function templateVariables(keywords: Dict): Dict {
  const inner = keywords.get('context');
  return inner instanceof Map ? new Map([...keywords, ...inner]) : keywords;
}

async function execCode(context: Context, args: Args<typeof specs.exec_code.params>): Promise<CommandResult> {
  const file = { content: args.code, extension: '', options: args };
  return shown(
    await withScriptFile(context, file, (path) => runCommand(context, [args.lang, path, ...args.args], args)),
    args,
  );
}

const merged = (args: CommandArgs): CommandArgs => ({ ...args, redirect_stderr: args.redirect_stderr ?? true });

export default implementFunctions(specs, {
  run: async (context, args) => (await run(context, specs.run, merged(args))).stdout,
  shell: async (context, args) =>
    (await run(context, specs.shell, merged({ ...args, python_shell: args.python_shell ?? true }))).stdout,
  run_stdout: async (context, args) => (await run(context, specs.run_stdout, args)).stdout,
  run_stderr: async (context, args) => (await run(context, specs.run_stderr, args)).stderr,
  run_all: (context, args) => run(context, specs.run_all, args),
  retcode: async (context, args) => (await run(context, specs.retcode, merged(args))).retcode,
  run_bg: async (context, args) => ({ pid: (await run(context, specs.run_bg, { ...args, bg: true })).pid }),
  script,
  script_retcode: async (context, args) =>
    (await script(context, { ...args, template: truthy(args.template) ? str(args.template) : undefined })).retcode,
  exec_code: async (context, args) => (await execCode(context, args)).stdout,
  exec_code_all: execCode,
  which: (_context, { cmd }) => findProgram(cmd),
  which_bin: (_context, { cmds }) => cmds.map(findProgram).find(Boolean),
  has_exec: (_context, { cmd }) => findProgram(cmd) !== undefined,
  shells: () =>
    readFileSync('/etc/shells', 'utf8')
      .split('\n')
      .map((line) => line.trim())
      .filter((line) => line.startsWith('/')),
});

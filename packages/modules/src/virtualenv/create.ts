import { existsSync, readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { Context } from '@salt-ts/catalog/internal';
import { SaltError, str } from '@salt-ts/core/internal';
import { flagsIf, operand, optionIf, splitCommas } from '../host/operands.js';
import { findProgram } from '../host/run.js';

export interface Creation {
  readonly venv_bin: string | undefined;
  readonly system_site_packages: boolean;
  readonly clear: boolean;
  readonly python: string | undefined;
  readonly extra_search_dir: readonly string[] | undefined;
  readonly never_download: boolean | undefined;
  readonly prompt: string | undefined;
  readonly symlinks?: boolean | undefined;
  readonly upgrade?: boolean | undefined;
}

export function pythonOf(folder: string): string {
  return join(folder, 'bin', 'python');
}

function holdsOtherFiles(folder: string): boolean {
  const isEnvironment = ['pyvenv.cfg', 'bin/activate'].some((name) => existsSync(join(folder, name)));
  return !isEnvironment && existsSync(folder) && readdirSync(folder).length > 0;
}

export async function creationCommand(context: Context, folder: string, wanted: Creation): Promise<string[]> {
  if (wanted.clear && holdsOtherFiles(folder)) {
    throw new SaltError('not-a-virtualenv', `${folder} is no Python environment, so "clear" will not empty it`);
  }
  const named = wanted.venv_bin ?? str((await context.pillar()).get('venv_bin') ?? context.opts.get('venv_bin') ?? '');
  const tool = named || (findProgram('virtualenv') ? 'virtualenv' : 'venv');
  const searched = splitCommas(wanted.extra_search_dir ?? []).map((one) => `--extra-search-dir=${one}`);
  const isVenv = /^(?:py)?venv/.test(basename(tool));
  if (isVenv ? searched.length > 0 : wanted.upgrade) {
    throw new SaltError('invalid-argument', `${tool} cannot do "${isVenv ? 'extra_search_dir' : 'upgrade'}"`);
  }
  return [
    ...(isVenv
      ? [wanted.python ?? 'python3', '-m', 'venv', ...flagsIf(wanted.upgrade, '--upgrade')]
      : [
          tool,
          ...optionIf('--python', wanted.python),
          ...searched,
          ...flagsIf(wanted.never_download, '--never-download'),
        ]),
    ...flagsIf(wanted.system_site_packages, '--system-site-packages'),
    ...flagsIf(wanted.clear, '--clear'),
    ...flagsIf(wanted.symlinks, '--symlinks'),
    ...optionIf('--prompt', wanted.prompt),
    operand('folder', folder),
  ];
}

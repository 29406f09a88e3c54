// The implementations that are measured: two releases of real Salt from PyPI, and this build.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

const CACHE = path.join(process.env.XDG_CACHE_HOME ?? path.join(os.homedir(), '.cache'), 'salt-ts/bench');
const SALT_3007 = fs
  .readFileSync(path.join(import.meta.dirname, 'salt-requirements.txt'), 'utf8')
  .match(/^\w.*/gm)
  .join(' ');

/** The folder of a command from PyPI, in a virtual environment that is made once. */
export function pythonTool(requirements, command, venv = path.join(CACHE, requirements.split(' ')[0])) {
  if (!fs.existsSync(path.join(venv, 'bin', command))) {
    console.error(`Installing ${requirements.split(' ')[0]} into ${venv}`);
    execFileSync('python3', ['-m', 'venv', venv], { stdio: 'inherit' });
    execFileSync(path.join(venv, 'bin/pip'), ['install', '-q', ...requirements.split(' ')], { stdio: 'inherit' });
  }
  return path.join(venv, 'bin');
}

/** `variable` can name a virtual environment that exists. */
function salt(name, variable, requirements) {
  const bin = pythonTool(requirements, 'salt-call', process.env[variable]);
  const version = execFileSync(path.join(bin, 'salt-call'), ['--version'], { encoding: 'utf8' }).split(' ')[1];
  return { name, label: `Salt ${version}`, bin };
}

export const CONTENDERS = {
  salt: () => salt('salt', 'SALT_VENV', SALT_3007),
  newest: () => salt('newest', 'SALT_NEWEST_VENV', 'salt'),
  ours: () => ({ name: 'ours', label: 'salt-ts', bin: path.resolve(import.meta.dirname, '../dist/bin') }),
};

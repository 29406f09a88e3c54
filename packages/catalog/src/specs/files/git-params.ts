import { p } from '../../params.js';
import * as f from './params.js';

export const asUser = {
  user: f.text('The user to run git as.'),
  password: p.unsupported('it is for running as another user on Windows'),
};

export const identity = p.strings('SSH private keys to try, as paths or salt:// URLs.').optional();

export const login = {
  identity,
  https_user: f.text('The user name for an https remote.'),
  https_pass: f.text('Its password or token. It is never stored in the repository.'),
};

export const outputEncoding = p.unsupported("git's output is read as UTF-8", 'utf-8');

export const gitInit = {
  template: f.text('A template directory for `git init`.'),
  separate_git_dir: f.text('Where to keep the repository, apart from the working tree.'),
  shared: p.any('The value for `git init --shared`.').optional(),
};

export const isGlobal = p.bool("Use the user's own configuration rather than a repository's.").default(false);
export const multivar = p.strings('Several values, as a list or separated by commas.').optional();
export const valueRegex = f.text('Only values that match this regex.');

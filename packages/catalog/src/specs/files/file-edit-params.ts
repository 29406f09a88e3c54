import { p } from '../../params.js';
import * as f from './params.js';

// The editing states and their execution functions take these alike.

export const placement = {
  append_if_not_found: p.bool('When nothing matches, add it at the end.').default(false),
  prepend_if_not_found: p.bool('When nothing matches, add it at the start.').default(false),
};

export const ignoreIfMissing = p.bool('Do nothing when the file is missing.').default(false);
export const backslashLiteral = p.bool('Take backslashes in `repl` literally.').default(false);
export const flags = p.any('Regex flags, as a number or as names. The default is MULTILINE.').default(8);
export const bufsize = p.any('Has no effect: the whole file is always searched.').default(1);

export const replacement = {
  pattern: p.string('A Python regular expression.'),
  repl: p.string('What replaces each match. It may refer to groups.'),
  count: p.int('How many matches to replace; 0 is all.').default(0),
  flags,
  bufsize,
  ...placement,
  not_found_content: f.text('What to add when nothing matches. The default is `repl`.'),
  backup: f.backupSuffix,
};

export const lineEdit = {
  content: p.string('The line.').optional(),
  match: f.text('A regex or plain text that finds the line to replace or delete. The default is `content`.'),
  mode: p.string('ensure, replace, delete or insert.'),
  location: p.choice(['start', 'end'], 'Where to insert.').optional(),
  before: f.text('A regex or plain text that finds the line to go before.'),
  after: f.text('A regex or plain text that finds the line to go after.'),
  show_changes: f.showChanges,
  backup: p.bool('Keep the old content beside the file, with the time in its name.').default(false),
  quiet: p.bool('As a function, answer False for a missing file rather than fail.').default(false),
  indent: p.bool("Take on the neighbouring line's indentation.").default(true),
};

export const block = {
  marker_start: p.string('Text in the line that opens the block.').default('#-- start managed zone --'),
  marker_end: p.string('Text in the line that closes it.').default('#-- end managed zone --'),
  content: p.string('What goes between the markers.').default(''),
  ...placement,
  backup: f.backupSuffix,
};

export const blockAnchors = {
  insert_before_match: f.text('Put a missing block before the first line that matches this regex.'),
  insert_after_match: f.text('Put a missing block after the first line that matches this regex.'),
};

export const commenting = {
  regex: p.string('Matches the lines from their start, less the comment character.'),
  char: p.string('The comment character.').default('#'),
  backup: f.backupSuffix,
};

import { p } from '../../params.js';
import { defineSpecs } from '../../spec.js';
import { mergeLists } from './lookup.js';

const light = true;
const mergeOptions = {
  strategy: p.string('`smart`, `recurse`, `overwrite`, `aggregate`, `list` or `none`.').default('smart'),
  renderer: p.string('Makes `smart` mean `aggregate` when it names yamlex.').default('yaml'),
  merge_lists: mergeLists,
};
const serializer = p.string('`yaml`, `json`, `toml`, `configparser`, `keyvalue` or `python`.');
const saltenv = p.string('The environment.').default('base');
const served = { path: p.string('Relative to the file root.'), saltenv };

export default defineSpecs('slsutil', {
  update: {
    doc: 'Merge one dict into another, in place.',
    params: {
      dest: p.dict('The dict to change.'),
      upd: p.dict('What to put in it.'),
      recursive_update: p.bool('Merge nested dicts too.').default(true),
      merge_lists: mergeLists,
    },
    light,
  },
  merge: {
    doc: 'Merge two dicts into a new one.',
    params: { obj_a: p.any('The base.'), obj_b: p.any('What overrides it.'), ...mergeOptions },
    light,
  },
  merge_all: {
    doc: 'Merge a list of dicts into a new one.',
    params: { lst: p.list('Later ones override.'), ...mergeOptions },
    light,
  },
  renderer: {
    doc: 'Render a file or a text, as an SLS is rendered, and give the result.',
    params: {
      path: p.string('A URL or a local path.').optional(),
      string: p.string('The text itself.').optional(),
      default_renderer: p.string('The renderers to use if it has no shebang.').default('jinja|yaml'),
      kwargs: p.keywords('Variables for the template, and `saltenv`.'),
    },
  },
  serialize: {
    doc: 'Write data as text.',
    params: { serializer, obj: p.any('The data.'), mod_kwargs: p.keywords("The serializer's options.") },
  },
  deserialize: {
    doc: 'Read text as data.',
    params: {
      serializer,
      stream_or_string: p.string('The text.'),
      mod_kwargs: p.keywords("The serializer's options."),
    },
  },
  banner: {
    doc: 'Draw a comment box that warns against editing a managed file.',
    params: {
      width: p.int('Its width in characters.').default(72),
      commentchar: p.string('What starts and ends each line.').default('#'),
      borderchar: p.string('What the top and bottom are drawn with.').default('#'),
      blockstart: p.string('A line to put before it.').optional(),
      blockend: p.string('A line to put after it.').optional(),
      title: p.string('The centred heading.').optional(),
      text: p.string('The body.').optional(),
      newline: p.bool('End with a newline.').default(false),
    },
    light,
  },
  boolstr: {
    doc: 'Spell a truth value the way a config file wants it.',
    params: {
      value: p.bool('The value.'),
      true: p.any('The answer if it is true.').default('true'),
      false: p.any('The answer if it is false.').default('false'),
    },
    light,
  },
  file_exists: { doc: 'Tell whether the file server has a file.', params: served },
  dir_exists: { doc: 'Tell whether the file server has a folder.', params: served },
  path_exists: { doc: 'Tell whether the file server has a file or a folder.', params: served },
  findup: {
    doc: 'Find the nearest file of some name in a folder of the file server or above it.',
    params: { startpath: p.any('The folder to start in.'), filenames: p.strings('The names to look for.'), saltenv },
  },
});

import { implementFunctions, ipsetFunctionSpecs } from '@salt-ts/catalog/internal';
import { type Dict, SaltError, str } from '@salt-ts/core/internal';
import { splitWords } from '@salt-ts/config/internal';
import { flagsIf, operand } from '../host/operands.js';
import { mustRun, runProgram } from '../host/run.js';
import { holdsAll, spanOf } from './spans.js';

const ipset = (...words: string[]): Promise<string> => mustRun(['ipset', ...words]);
const setName = (name: string): string => operand('set', name);

const hasSet = async (name: string): Promise<boolean> => (await ipset('list', '-name')).split('\n').includes(name);

/** An entry may be followed by its options. ipset reads its own flags anywhere, so no word may look like one. */
const entryWords = (entry: string): string[] => splitWords(entry).map(({ text }) => operand('set entry', text));
const elementOf = (entry: string): string => entryWords(entry)[0] ?? operand('set entry', '');

function optionWords(options: Dict): string[] {
  return [...options].flatMap(([key, value]) => {
    if (value === false || value === null || str(key).startsWith('__pub_')) return [];
    return (value === true ? [key] : [key, value]).map((word) => operand('set option', str(word)));
  });
}

async function kernelFinds(name: string, ...entry: string[]): Promise<boolean> {
  const { code, stderr } = await runProgram(['ipset', 'test', setName(name), ...entry]);
  if (code === 0 || stderr.includes('is NOT in set')) return code === 0;
  throw new SaltError('command-failed', stderr.trim());
}

/** The kernel tests one element at a time, and a range is stored as many. */
async function holds(name: string, entry: string): Promise<boolean> {
  const [element, words] = [elementOf(entry), entryWords(entry)];
  if (words.some((word, at) => word === 'nomatch' && words[at - 1] !== 'comment'))
    return kernelFinds(name, element, 'nomatch');
  const span = spanOf(element);
  if (!span || span.first === span.last) return kernelFinds(name, element);
  return holdsAll(await ipset('save', setName(name)), span);
}

export default implementFunctions(ipsetFunctionSpecs, {
  version: async () => /v[\d.]+/.exec(await ipset('--version'))?.[0],
  async new_set(_context, { name, set_type, family, comment, options }) {
    const hasFamily = set_type.startsWith('hash:') && set_type !== 'hash:mac';
    await ipset(
      'create',
      setName(name),
      operand('set type', set_type),
      ...flagsIf(hasFamily, 'family', family.endsWith('6') ? 'inet6' : 'inet'),
      ...flagsIf(comment, 'comment'),
      ...optionWords(options),
    );
    return true;
  },
  delete_set: (_context, { name }) => ipset('destroy', setName(name)).then(() => true),
  rename_set: (_context, { name, new_set }) => ipset('rename', setName(name), setName(new_set)).then(() => true),
  list_sets: async () =>
    (await ipset('list', '-terse'))
      .split('\n\n')
      .map(
        (block) =>
          new Map(Array.from(block.matchAll(/^([^:\n]+): *(.*)$/gm), ([, key = '', text = '']) => [key, text])),
      )
      .filter((fields) => fields.size > 0),
  check_set: (_context, { name }) => hasSet(name),
  add: (_context, { name, entry, options }) =>
    ipset('add', '-exist', setName(name), ...entryWords(entry), ...optionWords(options)).then(() => 'Success'),
  delete: (_context, { name, entry }) => ipset('del', setName(name), elementOf(entry)).then(() => 'Success'),
  check: (_context, { name, entry }) => holds(name, entry),
  test: (_context, { name, entry }) => kernelFinds(name, elementOf(entry)),
  async flush(_context, { name }) {
    if (name !== undefined && !(await hasSet(name))) return false;
    await ipset('flush', ...(name === undefined ? [] : [setName(name)]));
    return true;
  },
});

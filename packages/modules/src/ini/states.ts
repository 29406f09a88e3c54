import { implementStates, iniStateSpecs, pending, type Phases, phases, settled } from '@salt-ts/catalog/internal';
import { type Dict, isDict, str, type Value } from '@salt-ts/core/internal';
import type { IniDocument } from './document.js';
import { type IniFile, type IniStyle, openIni } from './file.js';

/** A state that edits the document in memory. The edit gives the changes to report, or undefined if it made none. */
function editing<A extends IniStyle & { name: string }>(
  edit: (document: IniDocument, args: A) => Dict | undefined,
): Phases<A> {
  return phases({
    async inspect(_context, args: A) {
      const file = await openIni(args.name, args);
      return { file, changes: edit(file.document, args) };
    },
    plan: ({ name }, { file, changes }) =>
      changes
        ? pending(
            { file, changes },
            `${name} would be edited in ${[...changes.keys()].map(str).join(', ') || 'its sections'}`,
          )
        : settled(`${name} needs no edit`),
    async apply(_context, { name }, { file, changes }: { file: IniFile; changes: Dict }) {
      await file.save();
      return { result: true, comment: `${name} was edited`, changes };
    },
  });
}

const ifAny = (changes: Dict): Dict | undefined => (changes.size > 0 ? changes : undefined);

function namesIn(value: Value): string[] {
  return (isDict(value) ? [...value.keys()] : Array.isArray(value) ? value : value === null ? [] : [value]).map(str);
}

export default implementStates(iniStateSpecs, {
  options_present: editing((document, { sections, strict }) => ifAny(document.update(sections, strict))),
  options_absent: editing((document, { sections }) => {
    const changes: Dict = new Map();
    for (const [key, options] of sections) {
      const section = str(key);
      // A name that is no section's may be that of an option at the top of the file.
      const loose = document.has(section) || Array.isArray(options) ? undefined : document.removeOption(null, section);
      const removed = new Map(
        namesIn(options).flatMap((option) => {
          const old = document.removeOption(section, option);
          return old === undefined ? [] : [[option, old] as const];
        }),
      );
      if (loose !== undefined || removed.size > 0) changes.set(section, loose ?? removed);
    }
    return ifAny(changes);
  }),
  sections_present: editing((document, { sections }) =>
    ifAny(document.update(new Map(namesIn(sections).map((name) => [name, new Map()])))),
  ),
  sections_absent: editing((document, { sections }) => {
    const present = namesIn(sections).filter((name) => document.has(name));
    const changes: Dict = new Map(
      present.map((name) => [name, document.options(name)] as const).filter(([, options]) => options.size > 0),
    );
    for (const name of present) document.removeSection(name);
    return present.length > 0 ? changes : undefined;
  }),
});

import { implementFunctions, iniFunctionSpecs } from '@salt-ts/catalog/internal';
import { openIni } from './file.js';

export default implementFunctions(iniFunctionSpecs, {
  get_ini: async (_context, args) => (await openIni(args.file_name, args)).document.toDict(),
  get_section: async (_context, args) => (await openIni(args.file_name, args)).document.options(args.section),
  get_option: async (_context, args) =>
    (await openIni(args.file_name, args)).document.options(args.section).get(args.option),
  async set_option(_context, args) {
    const file = await openIni(args.file_name, args);
    const changes = file.document.update(args.sections);
    if (changes.size > 0) await file.save();
    return changes;
  },
  async remove_option(_context, args) {
    const file = await openIni(args.file_name, args);
    const old = file.document.removeOption(args.section, args.option);
    if (old !== undefined) await file.save();
    return old;
  },
  async remove_section(_context, args) {
    const file = await openIni(args.file_name, args);
    if (!file.document.has(args.section)) return null;
    const old = file.document.options(args.section);
    file.document.removeSection(args.section);
    await file.save();
    return old;
  },
});

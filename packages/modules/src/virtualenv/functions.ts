import { implementFunctions, virtualenvFunctionSpecs } from '@salt-ts/catalog/internal';
import { runReport } from '../host/run-report.js';
import { mustRun, runProgram } from '../host/run.js';
import { creationCommand, pythonOf } from './create.js';

export default implementFunctions(virtualenvFunctionSpecs, {
  create: async (context, args) =>
    runReport(context, await runProgram(await creationCommand(context, args.path, args), { user: args.user })),
  get_site_packages: async (_context, { venv }) =>
    (await mustRun([pythonOf(venv), '-I', '-c', 'import sysconfig; print(sysconfig.get_path("purelib"))'])).trim(),
});

import { implementFunctions, sysctlFunctionSpecs } from '@salt-ts/catalog/internal';
import { SaltError } from '@salt-ts/core/internal';
import { readLines, splitLines } from '../host/line-file.js';
import { runProgram } from '../host/run.js';
import {
  assignParameter,
  defaultConfig,
  inspectSetting,
  parseSettings,
  persistSetting,
  readParameter,
} from './parameters.js';

export default implementFunctions(sysctlFunctionSpecs, {
  get(_context, { name }) {
    const value = readParameter(name);
    if (value === undefined)
      throw new SaltError('unknown-parameter', `the kernel has no parameter ${name} that can be read`);
    return value;
  },
  // sysctl knows which parameters have an effect when they are read, and its exit code only tells that some are closed.
  show: async (_context, { config_file }) =>
    parseSettings(config_file ? readLines(config_file) : splitLines((await runProgram(['sysctl', '-a'])).stdout)),
  default_config: defaultConfig,
  assign(_context, { name, value }) {
    assignParameter(name, value);
    return new Map([[name, value]]);
  },
  async persist(_context, setting) {
    const { lines, differs } = inspectSetting(setting);
    if (!lines && !differs) return 'Already set';
    await persistSetting(setting, lines);
    return 'Updated';
  },
});

import { type LogLevel, str } from '@salt-ts/core/internal';
import { type Implementation, implementFunctions } from '../functions.js';
import specs from '../specs/data/log.js';

function writerAt(level: LogLevel): Implementation<typeof specs.debug.params> {
  return ({ log }, { message }) => {
    log[level](str(message));
    return true;
  };
}

export default implementFunctions(specs, {
  debug: writerAt('debug'),
  info: writerAt('info'),
  warning: writerAt('warning'),
  error: writerAt('error'),
  exception: writerAt('error'),
  critical: writerAt('critical'),
});

import { type Dict, str, truthy } from '@salt-ts/core/internal';
import { hasChanges, type Report } from './report.js';

/** Whether a state asks for a tree's modules to be loaded anew, or may have installed what one of them lacked. */
export function needsModulesReloaded(chunk: Dict, report: Report): boolean {
  if (truthy(chunk.get('force_reload_modules'))) return true;
  if (report.result === null || !hasChanges(report)) return false;
  const state = chunk.get('state');
  if (state === 'pkg' || state === 'pip' || truthy(chunk.get('reload_modules'))) return true;
  return (
    state === 'file' && (chunk.get('fun') === 'recurse' || /\.(?:py|so)$|\/s?bin\//.test(str(chunk.get('name') ?? '')))
  );
}

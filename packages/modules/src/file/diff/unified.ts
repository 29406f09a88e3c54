export { unifiedDiff } from '@salt-ts/core/internal';

export * from './host/index.js';
export * from './registry.js';
export * from './grains/index.js';
export { announceJob, processStart, runningJobs, signalTree } from './saltutil/running-jobs.js';
export { type BeaconEvent, beaconKinds, flatSettings, makeWatcher, type Watcher } from './beacons/beacon.js';
export { showMoment } from './schedule/moments.js';
export {
  allEntries,
  entriesIn,
  named,
  putEntry,
  type Routine,
  routinePath,
  savedEntries,
} from './schedule/routine-settings.js';
export { readTimetable, type Timetable } from './schedule/timetable.js';
export { jobArguments, targetText } from './orchestration/job-arguments.js';
export { plainArguments, specOf, tableOf } from './plugins/adapt.js';
export { syncTree } from './plugins/sync.js';

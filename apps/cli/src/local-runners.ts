// A module of its own, so that asking a running master does not load the master's code.
export { callRunnerWithoutDaemon, runnerDocs } from '@salt-ts/control-plane/internal';

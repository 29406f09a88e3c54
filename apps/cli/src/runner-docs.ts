// A module of its own, so that calling a runner does not load the master's code.
export { runnerDocs } from '@salt-ts/control-plane/internal';

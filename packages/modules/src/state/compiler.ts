// A module of its own, so that a call which compiles nothing does not load the compiler.
export { compileStates, matchTop } from '@salt-ts/state-compiler/internal';

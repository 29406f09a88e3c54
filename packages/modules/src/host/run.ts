export { findProgram, runProgram, mustRun, type RunOptions, type RunResult } from '@salt-ts/config/internal';

import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { expect } from 'vitest';
import { masterless } from './sandbox.js';
import { slsOf } from './sls.js';

export interface Scenario {
  why: string;
  /** Shell, run in the scenario's own folder. */
  setup?: string;
  /** The function and its arguments. `@` at the start of a text stands for the folder; `name` is `@/f` by default. */
  state: [string, object];
  /** What the real run reports. A text is part of the comment of a failure. */
  changes?: object | string;
  /** Each path afterwards: a file's bytes as Latin-1, `-> target`, `/` for a directory, or null. */
  after?: Record<string, string | null>;
}

interface Played {
  /** For the dry run, the real run and the one after it. */
  runs: { result: boolean | null; changes: object; comment: string }[];
  wroteInDryRun: boolean;
  after: Record<string, string | null>;
}

function describePath(file: string) {
  const stats = fs.lstatSync(file, { throwIfNoEntry: false });
  if (stats?.isSymbolicLink()) return `-> ${fs.readlinkSync(file)}`;
  return !stats ? null : stats.isFile() ? fs.readFileSync(file, 'latin1') : '/';
}

/** Plays all scenarios in three runs of one SLS, each in its own folder. */
async function play(scenarios: Scenario[], files: Record<string, string> = {}): Promise<Played[]> {
  const box = masterless(files);
  const home = (index: number) => box.path(`out/${index}`);
  const states = scenarios.map(({ setup = '', state: [fun, args] }, index) => {
    fs.mkdirSync(home(index));
    execFileSync('sh', ['-ec', setup], {
      cwd: home(index),
      stdio: 'pipe',
      env: { ...process.env, SALT: box.path('salt') },
    });
    return [fun, JSON.parse(JSON.stringify({ name: '@/f', ...args }).replaceAll('"@/', `"${home(index)}/`))] as const;
  });
  box.write('salt/scenarios.sls', slsOf(states));
  const stamps = () =>
    scenarios.map((_, index) => execFileSync('find', [home(index), '-printf', '%p %C@\n']).toString());
  const apply = async (...args: string[]) =>
    Object.entries<Played['runs'][0]>(await box.call('state.apply', 'scenarios', ...args));
  const [before, dry, afterDry] = [stamps(), await apply('test=True'), stamps()];
  const runs = [dry, await apply(), await apply()];
  return scenarios.map(({ after = {} }, index) => ({
    runs: runs.map((run) =>
      JSON.parse(
        JSON.stringify(run.find(([key]) => key.includes(`_|-s${index}_|-`))?.[1]).replaceAll(home(index), '@'),
      ),
    ),
    wroteInDryRun: before[index] !== afterDry[index],
    after: Object.fromEntries(Object.keys(after).map((name) => [name, describePath(path.join(home(index), name))])),
  }));
}

/** Checks each scenario's report and disk, that its dry run wrote nothing, and that a second run has nothing to do. */
export async function expectScenarios(scenarios: Scenario[], files?: Record<string, string>) {
  const played = await play(scenarios, files);
  for (const [index, { why, changes, after = {} }] of scenarios.entries()) {
    const isIdle = typeof changes === 'object' && Object.keys(changes).length === 0;
    const failure = { result: false, comment: expect.stringContaining(String(typeof changes === 'string' && changes)) };
    const runs =
      typeof changes === 'string'
        ? [{}, failure, failure]
        : [{ result: isIdle || null }, { result: true }, { result: true }];
    const [, real, again] = played[index]?.runs ?? [];
    expect.soft(played[index], `${why}: ${real?.comment}`).toMatchObject({ runs, wroteInDryRun: false, after });
    expect.soft(real?.changes, why).toEqual(typeof changes === 'string' ? {} : (changes ?? expect.anything()));
    expect.soft(again?.changes, `${why}, again`).toEqual({});
  }
}

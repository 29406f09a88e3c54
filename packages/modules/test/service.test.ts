import { expect, test } from 'vitest';
import { planService } from '../src/service/states.js';
import { verdict } from './plans.js';

test.each([
  [{ running: true, enabled: true }, { exists: true, running: true, enabled: false }, { enabled: true }],
  [{ running: false }, { exists: true, running: true }, { running: false }],
  [{ enabled: false }, { exists: true, running: true, enabled: false }, true],
  [{ running: true }, { exists: false, running: false }, false],
  [{ running: false, enabled: true }, { exists: false, running: false }, true],
  [{ enabled: true }, { exists: false, running: false }, false],
])('a service that should be %j and is %j needs %j', (goal, facts, expected) => {
  expect(verdict(planService('web', goal, facts))).toEqual(expected);
});

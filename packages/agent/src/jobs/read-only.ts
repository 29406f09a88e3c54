const MODULES = new Set('test status ps network config pillar match hashutil sys'.split(' '));
const FUNCTIONS = new Set([
  ...['get', 'item', 'items', 'ls', 'has_value'].map((name) => `grains.${name}`),
  ...['running', 'is_running', 'find_job'].map((name) => `saltutil.${name}`),
]);

/** Whether a light function is known to change nothing, so that a second run of it would do no harm. */
export function isReadOnly(lightFunction: string): boolean {
  return FUNCTIONS.has(lightFunction) || MODULES.has(lightFunction.split('.')[0] ?? '');
}

/** The text of an SLS with one state for each row, whose IDs are s0, s1 and so on. An undefined argument is left out. */
export function slsOf(states: readonly (readonly [state: string, args: object, ...unknown[]])[]) {
  const listed = (args: object) =>
    Object.entries(args).flatMap(([key, value]) => (value === undefined ? [] : { [key]: value }));
  const high = states.map(([state, args], index) => [`s${index}`, { [state]: listed(args) }]);
  return `#!yaml\n${JSON.stringify(Object.fromEntries(high), null, 1)}`;
}

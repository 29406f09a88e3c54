/** What the parts of a master need to know of the others that share its PostgreSQL. */
export interface Cluster {
  readonly id: string;
  /** While it cannot reach PostgreSQL, a master does not know which keys are accepted. */
  readonly isCutOff: boolean;
  /** Does the work, unless another master has the turn or is still at it. This one then has it `until` that time. */
  inTurn(name: string, until: number, work: () => unknown): Promise<void>;
}

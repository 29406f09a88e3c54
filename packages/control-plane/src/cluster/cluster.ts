/** What the parts of a master need to know of the others that share its PostgreSQL. */
export interface Cluster {
  readonly id: string;
  /** Whether this master does what only one should. It takes that on when no live master has it. Never rejects. */
  leads(): Promise<boolean>;
}

/** From the worst to the best. The first two stand in the way of a switch. */
export const STATUSES = ['broken', 'unsupported', 'warning', 'differs', 'unchecked', 'works'] as const;

export type Status = (typeof STATUSES)[number];

/** Later releases may add kinds. */
export type Kind =
  | 'setting'
  | 'back-end'
  | 'beacon'
  | 'file'
  | 'state'
  | 'function'
  | 'runner'
  | 'argument'
  | 'renderer'
  | 'filter'
  | 'grain'
  | 'python'
  | 'import'
  | 'port'
  | 'key'
  | 'permission'
  | 'program'
  | 'master'
  | 'clock';

/** Lines and columns count from 1. A whole file or folder has neither. */
export interface Place {
  file: string;
  line?: number;
  column?: number;
}

/** One verdict on one thing, with every place where that thing is used. */
export interface Finding {
  status: Status;
  kind: Kind;
  /** Such as `order_masters`, `file.managed` or `file.managed:selinux`. */
  name: string;
  message: string;
  help?: string;
  places: Place[];
}

export interface Report {
  /** Of this format. */
  version: 1;
  /** Whether nothing is `broken` or `unsupported`. */
  ready: boolean;
  /** The main config files and the roots that were read. */
  read: string[];
  counts: Record<Status, number>;
  findings: Finding[];
}

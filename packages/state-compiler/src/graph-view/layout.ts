import { bySls, type GraphView, type ViewLink } from './model.js';

export const SIZES = { card: 320, row: 24, heading: 34, foot: 6, gap: 18, lane: 90 } as const;
const ASPECT = 1.7;
const SHORTEST_COLUMN = 700;

export interface Point {
  readonly x: number;
  readonly y: number;
}

export interface Card extends Point {
  readonly title: string;
  readonly height: number;
  readonly states: readonly number[];
}

export interface Layout {
  readonly width: number;
  readonly height: number;
  readonly cards: readonly Card[];
  /** The top left corner of each state's row. */
  readonly rows: readonly Point[];
  /** The SVG path of each link. */
  readonly paths: readonly string[];
}

const heightOf = (rows: number): number => SIZES.heading + rows * SIZES.row + SIZES.foot;

/**
 * One card for each SLS, flowing down columns in the order of the run, so that requisites point down or right.
 * A layered drawing of a highstate is a few layers of hundreds of states, which no screen can show.
 */
export function layOut(view: GraphView): Layout {
  const groups = bySls(view);
  const total = [...groups.values()].reduce((sum, members) => sum + heightOf(members.length) + SIZES.gap, 0);
  const limit = Math.max(SHORTEST_COLUMN, Math.sqrt((total * (SIZES.card + SIZES.lane)) / ASPECT) * 1.1);
  const perCard = Math.floor((limit - heightOf(0)) / SIZES.row);
  const cards: Card[] = [];
  const rows: Point[] = [];
  let [x, y, tallest] = [0, 0, 0];
  for (const [sls, members] of groups) {
    for (let start = 0; start < members.length; start += perCard) {
      const states = members.slice(start, start + perCard);
      const height = heightOf(states.length);
      if (y > 0 && y + height > limit) [x, y] = [x + SIZES.card + SIZES.lane, 0];
      cards.push({ title: start === 0 ? sls : `${sls} (continued)`, x, y, height, states });
      for (const [row, state] of states.entries()) rows[state] = { x, y: y + SIZES.heading + row * SIZES.row };
      tallest = Math.max(tallest, y + height);
      y += height + SIZES.gap;
    }
  }
  return { width: x + SIZES.card, height: tallest, cards, rows, paths: view.links.map((link) => pathOf(link, rows)) };
}

/** Within a column a link is an arc on the left. Between columns it runs from one side to the facing side. */
function pathOf({ from, to }: ViewLink, rows: readonly Point[]): string {
  const [start, end] = [rows[from] as Point, rows[to] as Point];
  const [y1, y2] = [start.y + SIZES.row / 2 + 3, end.y + SIZES.row / 2 - 3];
  if (start.x === end.x) {
    const bulge = start.x - Math.round(Math.min(SIZES.lane * 0.8, 10 + 2.6 * Math.sqrt(Math.abs(y2 - y1))));
    return `M${start.x} ${y1}C${bulge} ${y1} ${bulge} ${y2} ${end.x} ${y2}`;
  }
  const [x1, x2] = start.x < end.x ? [start.x + SIZES.card, end.x] : [start.x, end.x + SIZES.card];
  const pull = Math.sign(x2 - x1) * Math.max(SIZES.lane * 0.6, Math.abs(x2 - x1) / 3);
  return `M${x1} ${y1}C${Math.round(x1 + pull)} ${y1} ${Math.round(x2 - pull)} ${y2} ${x2} ${y2}`;
}

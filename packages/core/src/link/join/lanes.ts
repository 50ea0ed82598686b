// Statements are joined in parts that know nothing of each other. Each part has a lane for what is declared, such as a
// route, and one for what is asked of that, such as a request. Statements and joined edges are kept by lane.

import type { Statement } from '../../model/wiring.js';

export const Part = { routes: 0, named: 1, data: 2, uses: 3 } as const;

export const declaringLane = (part: number): number => part * 2;
export const askingLane = (part: number): number => part * 2 + 1;

const LANES: Record<Statement['kind'], number> = {
  router: declaringLane(Part.routes),
  same: declaringLane(Part.routes),
  mount: declaringLane(Part.routes),
  route: declaringLane(Part.routes),
  middleware: declaringLane(Part.routes),
  request: askingLane(Part.routes),
  provide: declaringLane(Part.named),
  consume: askingLane(Part.named),
  model: declaringLane(Part.data),
  cascade: declaringLane(Part.data),
  query: askingLane(Part.data),
  use: declaringLane(Part.uses),
};

export const laneOf = ({ kind }: Statement): number => LANES[kind];

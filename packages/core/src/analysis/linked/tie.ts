import type { SymbolRef } from '../../model/traced.js';

/** A line of one repository. */
export interface Site extends SymbolRef {
  /** The mount of that repository. */
  user: string;
  line: number;
  /** As an edge's. */
  bits: number;
}

/** An edge from one repository into another. */
export interface Tie extends Site {
  /** The mount of the repository that has `to`. */
  owner: string;
  to: SymbolRef;
  by: 'package' | 'route' | 'queue';
  /** The route, as `GET /users`, or the job or event. */
  label?: string;
}

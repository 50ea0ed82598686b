import type { CallOptions } from './calls.js';
import type { Breakage, Confidence } from './impact.js';
import type { MemoryItem } from './notes.js';

/** Links are the user's, and are kept in the state folder. A path is tried against `cwd` first, then against the root. */
export interface LinkMethods {
  /** Joins this repository and another, both ways. For two that are linked already, it sets `sharesDatabase` if given. */
  link(path: string, options?: LinkOptions & CallOptions): Promise<Link>;
  /** Takes a link away, on both sides. Its folder need not exist any more. */
  unlink(path: string, call?: CallOptions): Promise<Link>;
  /** In the order of their folders. No repository is read. */
  links(call?: CallOptions): Promise<Link[]>;
  /** The same, each with what it carries. This brings every linked repository's index up to date. */
  checkLinks(call?: CallOptions): Promise<LinkReport[]>;
}

export interface LinkOptions {
  /** The two use one database, so that a table's name means the same in both. */
  sharesDatabase?: boolean;
}

export interface Link {
  /** The other repository's root, by an absolute path. */
  repository: string;
  sharesDatabase: boolean;
  /** Why it cannot be followed, and what to do. It goes on from the path. */
  problem?: string;
}

/** What one repository takes from another. */
export interface LinkTraffic {
  packages: string[];
  /** The numbers of lines that request a route, and that send a job or an event. */
  requests: number;
  jobs: number;
}

/** A link with a `problem` has none of these. */
export interface LinkReport extends Link {
  /** What this repository takes from that one. */
  uses?: LinkTraffic;
  usedBy?: LinkTraffic;
  /** How many tables have the same name in both, whether or not they share a database. */
  tables?: number;
  /** Where one asks for another version of a package than the other's checkout has. */
  notices?: string[];
}

/** A line in a linked repository. */
export interface Elsewhere {
  /** That repository's root, by an absolute path. */
  repository: string;
  /** From that root. */
  path: string;
  line: number;
  /** The symbol that holds the line; empty for the top of the file. */
  symbol: string;
  confidence: Confidence;
  /** How many steps between files lead from it to the target. */
  depth: number;
  isTest: boolean;
  typeOnly: boolean;
  /** What the line does, as a phrase: `requests GET /users in api`. */
  via: string;
  /** In a diff that has certainly made the line wrong: what to mend. */
  broken?: string;
  /** As a caller's. */
  source?: string;
}

export interface BreakageElsewhere extends Breakage {
  repository: string;
}

/** A linked repository that an answer leads into. */
export interface ReachedRepository {
  repository: string;
  /** How many of its files are reached, at any depth. */
  files: number;
  /** Where it asks for another version of a package than the checkout has. */
  notices: string[];
  /** What its own memory has on the code at which the answer enters it. */
  memories: MemoryItem[];
}

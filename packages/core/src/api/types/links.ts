/** Links are the user's, and are kept in the state folder. A path is tried against `cwd` first, then against the root. */
export interface LinkMethods {
  /** Joins this repository and another, both ways. For two that are linked already, it sets `sharesDatabase` if given. */
  link(path: string, options?: LinkOptions): Promise<Link>;
  /** Takes a link away, on both sides. Its folder need not exist any more. */
  unlink(path: string): Promise<Link>;
  /** In the order of their folders. No repository is read. */
  links(): Promise<Link[]>;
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

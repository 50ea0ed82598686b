// A place where a team keeps versions of its records. Which version wins, and what must stay at home, is the same for
// every remote, and is in `sync.ts`.
import type { StoredRecord } from '../records/records.js';

/** What has happened at a remote since a cursor. */
export interface News {
  /** The owner of each record that it has gained a version of. With `isAll`, of each that it holds. */
  owners: string[];
  /** There was no cursor, or the remote may have lost something since. Everything on both sides is then compared. */
  isAll: boolean;
  /** Whatever arrives after this was read must show in the news that it leads to. */
  cursor: string;
}

export interface Remote {
  /** Tells it from the store's other remotes. It is stored, so it must hold no password. */
  name: string;
  /** Marks what was taken in from it, so that this is passed on to a remote of another kind. Empty for change files. */
  source: string;
  /** A version takes the place of earlier ones, so what is deleted leaves it. cograph 0.1.0 reads no such remote. */
  keepsOnlyLatest: boolean;
  newsSince(cursor: string | undefined): Promise<News>;
  /** The versions of these owners' records that it holds. Older ones beside the latest help to mend 0.1.0's merges. */
  versionsOf(owners: readonly string[]): Promise<StoredRecord[]>;
  /** Versions that it once held, for a store that has no note of what it shared. */
  pastVersions(): Promise<StoredRecord[]>;
  /** Whether what it has lost of teammates' records should be sent again, or is left to them. */
  wantsOthersBack(): Promise<boolean>;
  /**
   * Ends a round, even with no records. Resolves once they are safe there, with a cursor that may be past them, but not
   * past anything else.
   */
  send(records: StoredRecord[], cursor: string): Promise<string>;
}

// One repository in a PostgreSQL database, as a remote. A round of a sync reads it as it was at one moment, and
// writes it in one transaction.
import { CographError } from '../../../support/errors.js';
import { quoted } from '../../checks.js';
import type { StoredRecord } from '../../records/records.js';
import type { News, Remote } from '../remote.js';
import type { Address } from './address.js';
import { type Batch, hasBatch, inBatch, lastBatch, NO_BATCH } from './batches.js';
import type { Connection } from './connection.js';
import { claim, findRepository } from './repositories.js';
import { putRows, recordIn, rowsInParts, rowsOfOwners } from './rows.js';
import { isReady, migrate } from './schema.js';

interface Cursor {
  /** Everything up to this position has been read. */
  read: number;
  /** The latest batch that was read or written. If the server lacks it, it has lost something. */
  witness: Batch;
  /** Owners with a row that could not be read. Each sync tries again, and may be a version that can. */
  unread: string[];
}

/** What was compared is no longer what the server holds, so the sync must start again. */
export class Replaced extends CographError {
  constructor({ shown }: Address) {
    super('BUSY', `The team store ${shown} was replaced during the sync. Nothing was lost: sync again.`);
  }
}

export interface PostgresOptions {
  /** The repository's. */
  names: string[];
  /** False leaves even an empty database as it is. */
  mayWrite: boolean;
  pastVersions?: Remote['pastVersions'];
}

export class PostgresRemote implements Remote {
  readonly name: string;
  readonly source = 'team ';
  readonly keepsOnlyLatest = true;
  readonly problems = new Set<string>();
  private readonly unread = new Set<string>();
  private repository?: string;

  constructor(
    private readonly connection: Connection,
    private readonly options: PostgresOptions,
  ) {
    this.name = `postgres ${connection.address.shown}`;
  }

  async newsSince(text: string | undefined): Promise<News> {
    const { connection } = this;
    const last: Cursor | undefined = text === undefined ? undefined : JSON.parse(text);
    this.unread.clear();
    const repository = await this.beginReading();
    this.repository = repository;
    const witness = repository ? await lastBatch(connection, repository) : NO_BATCH;
    const cursor = JSON.stringify({ read: witness.position, witness, unread: [] } satisfies Cursor);
    if (!repository) return { owners: [], isAll: last?.witness.position !== 0, cursor };
    const since = last && (await hasBatch(connection, repository, last.witness)) ? last : undefined;
    const owners = await this.ownersBetween(repository, since?.read ?? 0, witness.position);
    return { owners: [...owners, ...(since?.unread ?? [])], isAll: !since, cursor };
  }

  async versionsOf(owners: readonly string[]): Promise<StoredRecord[]> {
    if (!this.repository || owners.length === 0) return [];
    return (await rowsOfOwners(this.connection, this.repository, owners)).flatMap((row) => {
      const record = recordIn(row);
      if (!(record instanceof Error)) return record;
      const owner: string = JSON.parse(row.owner);
      this.unread.add(owner);
      this.problems.add(`A record of ${quoted(owner)} in the team store was skipped: ${record.message}`);
      return [];
    });
  }

  pastVersions = async (): Promise<StoredRecord[]> => this.options.pastVersions?.() ?? [];

  /** It loses records only by accident, and their authors may be gone. */
  wantsOthersBack = async (): Promise<boolean> => true;

  async send(records: StoredRecord[], text: string): Promise<string> {
    const cursor: Cursor = { ...JSON.parse(text), unread: [...this.unread] };
    if (records.length === 0) return JSON.stringify(cursor);
    const { connection, options } = this;
    const repository = this.repository ?? (await claim(connection, options.names));
    const witness = await connection.write(repository, async () => {
      const isSame =
        (await isReady(connection)) &&
        (await findRepository(connection, options.names)).repository === repository &&
        (await hasBatch(connection, repository, cursor.witness));
      if (!isSame) throw new Replaced(connection.address);
      return inBatch(connection, repository, async (position) => {
        let stored = 0;
        for (const rows of rowsInParts(records)) stored += await putRows(connection, repository, position, rows);
        // Whatever a teammate committed in between is still to be read.
        if (stored > 0 && position === cursor.read + 1) cursor.read = position;
        return stored;
      });
    });
    return JSON.stringify({ ...cursor, witness } satisfies Cursor);
  }

  /** Gives the repository, once the schema and its names are in order. */
  private async beginReading(mayWrite: boolean = this.options.mayWrite): Promise<string | undefined> {
    const { connection, options } = this;
    await connection.beginReading();
    const found = (await isReady(connection)) ? await findRepository(connection, options.names) : undefined;
    // A repository of which nothing was ever sent leaves no trace there.
    const isInOrder = found && !(found.repository && found.isPartial);
    if (isInOrder || !mayWrite) return found?.repository;
    if (found) await claim(connection, options.names);
    else await migrate(connection);
    return this.beginReading(!found);
  }

  private async ownersBetween(repository: string, after: number, upTo: number): Promise<string[]> {
    if (after === upTo) return [];
    const text =
      'SELECT DISTINCT owner FROM cograph.records WHERE repository = $1 AND position > $2 AND position <= $3';
    const rows = await this.connection.query<{ owner: string }>(text, [repository, after, upTo]);
    return rows.map(({ owner }) => JSON.parse(owner));
  }
}

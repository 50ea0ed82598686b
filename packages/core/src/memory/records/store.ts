import { existsSync } from 'node:fs';
import type { BackupReason } from '../../api/types/exchange.js';
import type { Entity } from '../../api/types/knowledge.js';
import { codeOf, messageOf } from '../../support/errors.js';
import { transaction } from '../../support/sqlite.js';
import { backUp, DAY_MS, listBackups } from './backups.js';
import { earlierMemory } from './before-git.js';
import { catalogIsCurrent, rebuildCatalog, updateCatalog } from './catalog.js';
import {
  type Connection,
  checkBeforeWriting,
  connect,
  connectToNothing,
  explainFailure,
  inodeOf,
  makeFolderFor,
} from './connection.js';
import { Home } from './home.js';
import type { StoreLocation } from './location.js';
import { Mirror } from './mirror.js';
import { type Reader, readSetting } from './records.js';
import { checkFormat, MIGRATIONS } from './schema.js';
import { IDLE_MS } from './set-aside.js';
import { startTracking } from './tracking.js';
import { writeInTurn } from './turns.js';
import { Writer } from './writer.js';

export interface StoreOptions {
  /** Absent for a memory without a project. */
  root?: string;
  locate(): StoreLocation;
  warn(message: string): void;
  /** Runs in the transaction, for each entity whose text it wrote. */
  onReworded(writer: Writer, entity: Entity): void;
}

/** Thrown to roll a transaction back. */
const DRY_RUN = Symbol('dry run');

const SHORT_WAIT_MS = 1000;

const isUnwritable = (error: unknown): boolean => codeOf(error) === 'STORAGE_FAILED' || codeOf(error) === 'BUSY';

/** One memory database. Each `read` or `write` is one transaction, and a write is on disk when it returns. */
export class Store {
  private readonly options: StoreOptions;
  private readonly home: Home;
  private connection?: Connection;
  private mirror?: Mirror;
  private nothing?: Reader;
  private nextDailyBackup = 0;
  private idleTimer?: NodeJS.Timeout;

  constructor(options: StoreOptions) {
    this.options = options;
    this.home = new Home(options.root, options.locate);
  }

  /** Throws once the project's folder has been moved, deleted or replaced. */
  get location(): StoreLocation {
    try {
      return this.home.locate();
    } catch (error) {
      this.close();
      throw error;
    }
  }

  get isOpen(): boolean {
    return this.connection !== undefined;
  }

  exists(): boolean {
    const { database, beforeGit } = this.location;
    return existsSync(database) || (beforeGit !== undefined && existsSync(beforeGit));
  }

  read<T>(work: (reader: Reader) => T): T {
    if (this.exists()) return this.use((connection) => transaction(connection.db, 'read', () => work(connection)));
    this.nothing ??= connectToNothing();
    return work(this.nothing);
  }

  write<T>(work: (writer: Writer) => T, backup?: BackupReason): T {
    return this.use((connection) => {
      checkBeforeWriting(connection);
      if (backup && hasContent(connection)) backUp(connection.db, connection.path, backup);
      else this.backUpDaily(connection);
      const result = this.commit(connection, work);
      // A new store gets its first backup now, and not with tomorrow's first write.
      this.backUpDaily(connection);
      return result;
    });
  }

  /** Saves something that can be worked out again, so a failure is only a warning. Says whether it was saved. */
  keep(work: (writer: Writer) => void): boolean {
    try {
      this.write(work);
      return true;
    } catch (error) {
      if (!isUnwritable(error)) throw error;
      this.options.warn(messageOf(error));
      return false;
    }
  }

  /** Writes what only saves time, and no record. So it needs no backup, and is not worth a long wait or a warning. */
  derive(work: (reader: Reader) => void): boolean {
    try {
      this.use((connection) => {
        checkBeforeWriting(connection);
        writeInTurn(connection.db, () => work(connection), SHORT_WAIT_MS);
      });
      return true;
    } catch (error) {
      if (!isUnwritable(error)) throw error;
      return false;
    }
  }

  /** What `write` would return, with nothing kept. */
  rehearse<T>(work: (writer: Writer) => T): T {
    const attempt = (reader: Reader): T => {
      let result: T | undefined;
      try {
        transaction(reader.db, 'write', () => {
          result = work(new Writer(reader));
          throw DRY_RUN;
        });
      } catch (error) {
        if (error !== DRY_RUN) throw error;
      }
      return result as T;
    };
    return this.exists() ? this.use(attempt) : this.read(attempt);
  }

  /** Runs `work` outside any transaction. */
  use<T>(work: (connection: Connection) => T): T {
    const location = this.location;
    try {
      return work(this.open(location));
    } catch (cause) {
      const error = explainFailure(cause, location.database);
      if (codeOf(error) === 'MEMORY_DAMAGED') this.close();
      throw error;
    } finally {
      if (process.platform === 'win32') this.closeWhenIdle();
    }
  }

  /** To be awaited before a write is acknowledged, so that a clone at another path can find the mirror. */
  async labelMirror(): Promise<void> {
    await this.mirror?.finishLabel();
  }

  close(): void {
    clearTimeout(this.idleTimer);
    this.mirror?.close();
    this.connection?.db.close();
    this.nothing?.db.close();
    this.mirror = undefined;
    this.connection = undefined;
    this.nothing = undefined;
  }

  /** On Windows an open database can be neither set aside by a restore, nor moved or deleted with its project. */
  private closeWhenIdle(): void {
    clearTimeout(this.idleTimer);
    this.idleTimer = setTimeout(() => this.close(), IDLE_MS).unref();
  }

  private open(location: StoreLocation): Connection {
    const { database, top, prefix, beforeGit } = location;
    if (this.connection && (this.connection.path !== database || this.connection.inode !== inodeOf(database))) {
      this.close();
    }
    const isFirstUse = !this.connection;
    if (isFirstUse) makeFolderFor(location);
    this.connection ??= connect(database, top, MIGRATIONS, this.options.warn);
    const connection = this.connection;
    // Another version of cograph may have used the file since the last call.
    checkFormat(connection.db, database);
    // A restore, here or in another process, takes over the origin of the store that it brings back.
    connection.origin = readSetting(connection.db, 'origin') ?? '';
    this.home.origin = connection.origin;
    if (!catalogIsCurrent(connection)) transaction(connection.db, 'write', () => rebuildCatalog(connection));
    if (isFirstUse && beforeGit && existsSync(beforeGit)) this.takeInEarlier(connection, beforeGit, prefix);
    return connection;
  }

  private takeInEarlier(connection: Connection, path: string, prefix: string): void {
    try {
      const merge = earlierMemory(connection, path, prefix);
      if (merge) this.commit(connection, merge);
    } catch (error) {
      this.options.warn(`Memory from before this project had git was not taken in. ${messageOf(error)}`);
    }
  }

  private commit<T>(connection: Connection, work: (writer: Writer) => T): T {
    this.mirror ??= new Mirror(connection.db, this.location, this.options.warn);
    return this.mirror.write(() => {
      startTracking(connection);
      const writer = new Writer(connection);
      const result = work(writer);
      updateCatalog(writer, writer.stale, (entity) => {
        if (writer.reworded.has(entity.name)) this.options.onReworded(writer, entity);
      });
      writer.finish();
      return result;
    });
  }

  private backUpDaily(connection: Connection): void {
    // A time more than two days off was set by a wrong clock.
    const isEarly = (): boolean => Date.now() < this.nextDailyBackup && this.nextDailyBackup < Date.now() + 2 * DAY_MS;
    if (isEarly() || !hasContent(connection)) return;
    const last = listBackups(connection.path).find((backup) => backup.reason === 'daily');
    this.nextDailyBackup = last ? Date.parse(last.createdAt) + DAY_MS : 0;
    if (isEarly()) return;
    this.nextDailyBackup = Date.now() + DAY_MS;
    try {
      backUp(connection.db, connection.path, 'daily');
    } catch (error) {
      if (codeOf(error) !== 'STORAGE_FAILED') throw error;
      this.options.warn(messageOf(error));
    }
  }
}

function hasContent({ db }: Reader): boolean {
  return readSetting(db, 'revision') !== '0';
}

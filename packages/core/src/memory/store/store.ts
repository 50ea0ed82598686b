import { existsSync } from 'node:fs';
import { codeOf, messageOf } from '../../support/errors.js';
import { transaction } from '../../support/sqlite.js';
import type { Entity } from '../types.js';
import { type BackupReason, backUp, DAY_MS, listBackups } from './backups.js';
import { earlierMemory } from './before-git.js';
import { catalogIsCurrent, rebuildCatalog, updateCatalog } from './catalog.js';
import {
  type Connection,
  checkBeforeWriting,
  connect,
  connectToNothing,
  explainFailure,
  inodeOf,
} from './connection.js';
import type { StoreLocation } from './location.js';
import { type Reader, readSetting } from './records.js';
import { checkFormat } from './schema.js';
import { Writer } from './writer.js';

export interface StoreOptions {
  locate(): StoreLocation;
  warn(message: string): void;
  /** Runs in the transaction, for each entity whose text it wrote. */
  onReworded(writer: Writer, entity: Entity): void;
}

/** Thrown to roll a transaction back. */
const DRY_RUN = Symbol('dry run');

/** One memory database. Each `read` or `write` is one transaction, and a write is on disk when it returns. */
export class Store {
  private readonly options: StoreOptions;
  private located?: StoreLocation;
  private connection?: Connection;
  private nothing?: Reader;
  private nextDailyBackup = 0;

  constructor(options: StoreOptions) {
    this.options = options;
  }

  /** Looked up afresh until it is in git, since `git init` may come at any time. */
  get location(): StoreLocation {
    if (!this.located?.inGit || !existsSync(this.located.database)) this.located = this.options.locate();
    return this.located;
  }

  exists(): boolean {
    const { database, beforeGit } = this.location;
    return existsSync(database) || (beforeGit !== undefined && existsSync(beforeGit));
  }

  read<T>(work: (reader: Reader) => T): T {
    if (this.exists()) return this.use((connection) => transaction(connection.db, 'read', () => work(connection)));
    if (!this.nothing) this.warnIfGone(this.location.database);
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

  /** Saves something that can be worked out again, so a failure is only a warning. */
  keep(work: (writer: Writer) => void): void {
    try {
      this.write(work);
    } catch (error) {
      if (codeOf(error) !== 'STORAGE_FAILED' && codeOf(error) !== 'BUSY') throw error;
      this.options.warn(messageOf(error));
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
    }
  }

  close(): void {
    this.connection?.db.close();
    this.nothing?.db.close();
    this.connection = undefined;
    this.nothing = undefined;
  }

  private open({ database, top, prefix, beforeGit }: StoreLocation): Connection {
    if (this.connection && (this.connection.path !== database || this.connection.inode !== inodeOf(database)))
      this.close();
    const isFirstUse = !this.connection;
    if (isFirstUse && !this.nothing) this.warnIfGone(database);
    this.connection ??= connect(database, top);
    const connection = this.connection;
    // Another version of cograph may have used the file since the last call.
    checkFormat(connection.db, database);
    if (!catalogIsCurrent(connection)) transaction(connection.db, 'write', () => rebuildCatalog(connection));
    if (isFirstUse && beforeGit && existsSync(beforeGit)) this.takeInEarlier(connection, beforeGit, prefix);
    return connection;
  }

  private warnIfGone(database: string): void {
    if (existsSync(database) || listBackups(database).length === 0) return;
    this.options.warn(`${database} is gone, so memory starts empty. \`cograph memory restore\` lists its backups.`);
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
    return transaction(connection.db, 'write', () => {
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
    if (Date.now() < this.nextDailyBackup || !hasContent(connection)) return;
    const last = listBackups(connection.path).find((backup) => backup.reason === 'daily');
    this.nextDailyBackup = last ? Date.parse(last.createdAt) + DAY_MS : 0;
    if (Date.now() < this.nextDailyBackup) return;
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

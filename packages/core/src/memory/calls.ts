import { messageOf, throwIfAborted } from '../support/errors.js';
import { invalid, isBlank } from './checks.js';
import { isStored } from './knowledge/presence.js';
import type { Context } from './notes/context.js';
import { waitingNotice } from './records/orphans.js';
import type { Reader } from './records/records.js';
import type { Writer } from './records/writer.js';

type Call<Args extends unknown[], Result> = (...args: Args) => Promise<Result>;

/** Turns the functions that work inside a transaction into the library's calls. */
export interface Calls {
  read<Args extends unknown[], Result>(work: (reader: Reader, ...args: Args) => Result): Call<Args, Result>;
  write<Args extends unknown[], Result>(work: (writer: Writer, ...args: Args) => Result): Call<Args, Result>;
  /** For work that opens its own transaction. */
  run<Args extends unknown[], Result>(
    work: (context: Context, ...args: Args) => Result | Promise<Result>,
  ): Call<Args, Result>;
  /** For work on the store's files, which must be possible when the store cannot be opened. */
  direct<Args extends unknown[], Result>(work: (...args: Args) => Result | Promise<Result>): Call<Args, Result>;
}

/**
 * Many calls can create an entity, so this is checked once, after the work. One that was stored earlier is still in the
 * catalog, and can be read, merged away or deleted.
 */
function makesNameless(writer: Writer): boolean {
  const inCatalog = writer.db.sql('SELECT 1 FROM catalog WHERE name = ?');
  const isNew = (name: string): boolean => isStored(writer, name) && !inCatalog.get(name);
  return [...writer.stale].filter(isBlank).some(isNew);
}

/** A memory without a project stands in for another server, and those accept an empty name. */
function checkNames({ store, warn }: Context, writer: Writer): void {
  if (!makesNameless(writer)) return;
  if (store.location.top) throw invalid('name', "an entity's name must not be empty, so nothing was saved");
  warn('An entity was given an empty name. Merge it into a named one, or delete it.');
}

/** A reminder is not worth failing a call for. */
async function mentionBackup({ store, warn }: Context): Promise<void> {
  const notice = await waitingNotice(store.location).catch(
    (error: unknown) => `Backups of memory could not be looked for: ${messageOf(error)}`,
  );
  if (notice) warn(notice);
}

/** Every call takes `signal` in its last argument. */
function signalAmong(args: unknown[]): AbortSignal | undefined {
  const last = args.at(-1);
  const signal = typeof last === 'object' && last !== null && 'signal' in last ? last.signal : undefined;
  return signal instanceof AbortSignal ? signal : undefined;
}

interface CallSettings {
  /** Runs before the first call, and before the next one again if it fails. */
  prepare?: () => Promise<void>;
  /** For the calls that are given none. */
  signal?: AbortSignal;
}

export function callsOn(context: Context, { prepare, signal }: CallSettings): Calls {
  const checkSignal = (args: unknown[]): void => throwIfAborted(signalAmong(args) ?? signal);
  let prepared: Promise<void> | undefined;
  let reminded: Promise<void> | undefined;
  let hadStore = false;
  const run: Calls['run'] =
    (work) =>
    async (...args) => {
      const { store } = context;
      checkSignal(args);
      // A waiting backup is looked for before the first call, and again when the database has gone.
      const hasStore = store.exists();
      if (hadStore && !hasStore) reminded = undefined;
      hadStore = hasStore;
      reminded ??= mentionBackup(context);
      await reminded;
      prepared ??= prepare?.().catch((error: unknown) => {
        prepared = undefined;
        throw error;
      });
      await prepared;
      checkSignal(args);
      const result = await work(context, ...args);
      hadStore ||= store.isOpen;
      await store.labelMirror();
      return result;
    };
  return {
    run,
    direct:
      (work) =>
      async (...args) => {
        checkSignal(args);
        return work(...args);
      },
    read: (work) => run(({ store }, ...args) => store.read((reader) => work(reader, ...args))),
    write: (work) =>
      run(async ({ store, anchors }, ...args) => {
        const { value, reworded } = store.write((writer) => {
          const value = work(writer, ...args);
          checkNames(context, writer);
          return { value, reworded: [...writer.reworded] };
        });
        await anchors.scanNewText(undefined, reworded);
        return value;
      }),
  };
}

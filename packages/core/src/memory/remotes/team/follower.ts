// Keeps some projects' memory in step with the team store. Each pass looks at both sides, and syncs if either moved.
import { existsSync } from 'node:fs';
import { CographError, codeOf, messageOf } from '../../../support/errors.js';
import { locateProjectStore } from '../../records/location.js';
import type { Store } from '../../records/store.js';
import { isTracked, lastPosition } from '../../records/tracking.js';
import { parseAddress } from '../postgres/address.js';
import { Connection } from '../postgres/connection.js';
import { markOf } from '../postgres/repositories.js';
import { isReady } from '../postgres/schema.js';
import { exchange, linkedRoots, settle, storeAt } from './exchange.js';
import { namesOfRepository } from './identity.js';

interface Followed {
  store: Store;
  /** Those of the last sync. Absent until one has succeeded. */
  names?: string[];
  /** Both sides as they were before the last sync, so that what happened during it leads to another. */
  seen?: string;
  failures: number;
  nextTry: number;
  /** What has been said and still holds. */
  said: Set<string>;
}

const FIRST_RETRY_MS = 1000;
const OFFLINE_RETRY_MS = 8000;
/** A wrong password, tried often, fills a server's log and may lock the account. */
const REFUSED_RETRY_MS = 60_000;

const isPassing = (error: unknown): boolean => ['BACKEND_UNAVAILABLE', 'BUSY'].includes(codeOf(error));

const positionOf = (store: Store): number => store.read((reader) => (isTracked(reader) ? lastPosition(reader) : -1));

export class Follower {
  private readonly connection: Connection;
  /** By root, and whether it is only taken in. */
  private readonly followed = new Map<string, Followed>();

  constructor(
    url: string,
    private readonly readOnly: boolean,
    private readonly warn: (message: string) => void,
  ) {
    this.connection = new Connection(parseAddress(url));
  }

  /** `roots` are the open projects. Their linked repositories are taken in too. */
  async pass(roots: readonly string[]): Promise<void> {
    const wanted = [
      ...roots.map((root) => ({ root, receiveOnly: this.readOnly })),
      ...roots.flatMap(linkedRoots).map((root) => ({ root, receiveOnly: true })),
    ];
    const databases = new Set<string>();
    const keys = new Set<string>();
    for (const { root, receiveOnly } of wanted) {
      // Worktrees share their memory.
      const { database } = locateProjectStore(root);
      if (databases.has(database) || !existsSync(root)) continue;
      databases.add(database);
      const key = `${receiveOnly} ${root}`;
      keys.add(key);
      const one = this.followed.get(key) ?? {
        store: storeAt(root, this.warn),
        failures: 0,
        nextTry: 0,
        said: new Set(),
      };
      this.followed.set(key, one);
      if (performance.now() >= one.nextTry)
        await this.follow(one, receiveOnly).catch((error) => this.putOff(one, error));
      // On Windows an open database can be neither restored nor moved with its project.
      if (process.platform === 'win32') one.store.close();
    }
    for (const [key, { store }] of this.followed) {
      if (keys.has(key)) continue;
      store.close();
      this.followed.delete(key);
    }
  }

  close(): void {
    for (const { store } of this.followed.values()) store.close();
    this.connection.close();
  }

  private async follow(one: Followed, receiveOnly: boolean): Promise<void> {
    const { connection } = this;
    const { store } = one;
    // A reader may find no tables, and has to wait for them.
    const mark = async (names: string[]): Promise<string> =>
      receiveOnly && !(await isReady(connection)) ? '' : markOf(connection, names);
    const seen = one.names && `${positionOf(store)} ${await mark(one.names)}`;
    if (seen !== undefined && seen === one.seen) return;
    const names = await namesOfRepository(store);
    const { heldBack, problems } = await exchange(store, connection, names, { receiveOnly });
    await settle(store);
    const held = heldBack.map(
      ({ id, looksLike }) => `${id} is not shared, since it seems to hold a secret (${looksLike}).`,
    );
    const remarks = new Set([...held, ...problems]);
    for (const remark of remarks) if (!one.said.has(remark)) this.warn(remark);
    Object.assign(one, { names, seen, failures: 0, said: remarks });
  }

  private putOff(one: Followed, error: unknown): void {
    const longest = isPassing(error) ? OFFLINE_RETRY_MS : REFUSED_RETRY_MS;
    // The spread keeps a team's clients from all coming back at once.
    const wait = Math.min(longest, FIRST_RETRY_MS * 2 ** one.failures++) * (0.5 + Math.random() / 2);
    Object.assign(one, { names: undefined, seen: undefined, nextTry: performance.now() + wait });
    // An outage is mentioned once, in whatever words it comes, and only if it outlasts a retry.
    const remark = isPassing(error) ? 'offline' : messageOf(error);
    if (one.said.has(remark) || (isPassing(error) && one.failures === 1)) return;
    one.said.add(remark);
    this.warn(error instanceof CographError ? error.message : `A sync with the team store failed: ${messageOf(error)}`);
  }
}

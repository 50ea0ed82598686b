// What a sync would send, found without changing anything on either side.
import type { CallOptions } from '../../../api/types/calls.js';
import type { TeamStoreStatus } from '../../../api/types/exchange.js';
import { CographError } from '../../../support/errors.js';
import { Published } from '../../records/published.js';
import { recordsOfOwners } from '../../records/records.js';
import type { Store } from '../../records/store.js';
import { isTracked, ownersChanged } from '../../records/tracking.js';
import { inSlices } from '../../records/turns.js';
import { changesOf } from '../changes.js';
import { type Lacking, lackingIn, withoutSecrets } from '../outgoing.js';
import { type Address, parseAddress } from '../postgres/address.js';
import { Connection } from '../postgres/connection.js';
import { PostgresRemote } from '../postgres/remote.js';
import { lastBookmark } from '../sync.js';
import { namesOfRepository } from './identity.js';

type Unsent = Pick<TeamStoreStatus, 'unsent' | 'heldBack'>;

/** Somebody is waiting for the answer, which can also be given without the server. */
const CONNECT_MS = 3000;

/** Without the server, whatever has changed here since the last sync counts, unless it came from there. */
async function unsentTo(remote: PostgresRemote, store: Store, isOnline: boolean, call: CallOptions): Promise<Unsent> {
  if (!store.read(isTracked)) store.write(() => undefined);
  const saved = store.read((reader) => lastBookmark(reader, remote));
  const last = isOnline && (await remote.newsSince(saved?.cursor)).isAll ? undefined : saved;
  const changed = store.read((reader) => ownersChanged(reader, last?.position ?? 0));
  const parts: Lacking[] = [];
  const compare = async (owners: string[]): Promise<void> => {
    const changes = changesOf(owners, isOnline ? await remote.versionsOf(owners) : []);
    store.read((reader) => {
      const published = new Published(reader, remote.source);
      const records = recordsOfOwners(reader, owners).filter((record) => isOnline || !published.wasReceived(record));
      parts.push(lackingIn({ reader, records, published, rewritesOthers: true, keepsOnlyLatest: true }, changes));
    });
  };
  await inSlices(new Set([...changed, ...(last?.unfinished ?? [])]), compare, call.signal);
  const { records, heldBack } = withoutSecrets(parts, new Map());
  return { unsent: new Set(records.map(({ owner }) => owner)).size, heldBack };
}

function problemOf(error: unknown): Pick<TeamStoreStatus, 'state' | 'problem'> {
  if (!(error instanceof CographError) || error.code === 'ABORTED') throw error;
  return { state: error.code === 'BACKEND_UNAVAILABLE' ? 'offline' : 'unusable', problem: error.message };
}

export async function teamStatus(store: Store, url: string, call: CallOptions = {}): Promise<TeamStoreStatus> {
  let address: Address;
  try {
    address = parseAddress(url);
  } catch (error) {
    return { ...problemOf(error), repository: [], heldBack: [] };
  }
  const patience = address.parameters.connect_timeout ? {} : { connectMs: CONNECT_MS };
  const connection = new Connection({ ...address, ...patience }, call.signal);
  const names: string[] = [];
  const remote = new PostgresRemote(connection, { names, mayWrite: false });
  const known = { address: address.shown, repository: names };
  try {
    names.push(...(await namesOfRepository(store)));
    return { state: 'ok', ...known, ...(await unsentTo(remote, store, true, call)) };
  } catch (error) {
    return { ...problemOf(error), ...known, ...(await unsentTo(remote, store, false, call)) };
  } finally {
    connection.close();
  }
}

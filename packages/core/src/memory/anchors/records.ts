// Paths in these records are relative to the repository's top, so that subfolders and worktrees can share them.
import type { Place } from '../../api/types/notes.js';
import { sha256 } from '../records/hash.js';
import { type LiveRecord, type Reader, recordsOf, recordsOfKind } from '../records/records.js';
import type { Writer } from '../records/writer.js';

/**
 * One version of an anchor's code: where it was seen, and what it looked like. It is stored as a record of the kind
 * `version`, and never changed.
 */
export interface CodeVersion {
  path: string;
  symbol?: string;
  /** Absent for a folder, and for a file that is not indexed. */
  fingerprint?: string;
  tokens?: number;
  /** The memory was written or confirmed against this code. */
  confirmed?: boolean;
  /** Other places that had the same fingerprint then, and so are no evidence of a move. */
  twins?: string[];
  /** No other symbol had its name then. */
  uniqueName?: boolean;
  /** The root, when it was a subfolder: `twins` and `uniqueName` say nothing of the code outside it. */
  within?: string;
}

export interface StoredAnchor {
  owner: string;
  key: string;
  clock: number;
  place: Place;
  /** The words in the memory's text that it came from, unless it was asked for. */
  mention?: string;
  /** Newest first. */
  versions: CodeVersion[];
}

export interface NewAnchor {
  place: Place;
  mention?: string;
  version?: CodeVersion;
}

/** How many unconfirmed versions are kept for one place, beyond the first. Each edit of the code adds one. */
const PASSING_VERSIONS_KEPT = 8;

export function placeText({ path, symbol, table }: Place): string {
  if (table) return symbol ? `column:${table}.${symbol}` : `table:${table}`;
  return symbol ? `${path}#${symbol}` : (path ?? '');
}

function assemble(anchors: LiveRecord[], versions: LiveRecord[]): StoredAnchor[] {
  const byId = new Map<string, StoredAnchor>();
  for (const { owner, key, clock, value } of anchors) {
    const { mention, ...place } = JSON.parse(value);
    byId.set(`${owner}\0${key}`, { owner, key, clock, place, mention, versions: [] });
  }
  for (const { owner, value } of versions.toReversed()) {
    const { anchor, ...version } = JSON.parse(value);
    byId.get(`${owner}\0${anchor}`)?.versions.push(version);
  }
  return [...byId.values()];
}

export function anchorsOf(reader: Reader, name: string): StoredAnchor[] {
  const anchors = recordsOf(reader, 'anchor', name);
  return anchors.length > 0 ? assemble(anchors, recordsOf(reader, 'sighting', name)) : [];
}

export const allAnchors = (reader: Reader): StoredAnchor[] =>
  assemble(recordsOfKind(reader, 'anchor'), recordsOfKind(reader, 'sighting'));

export function hasAnchors(reader: Reader, names?: readonly string[]): boolean {
  if (names) return names.some((name) => recordsOf(reader, 'anchor', name).length > 0);
  return reader.db.sql("SELECT 1 FROM records WHERE kind = 'anchor' AND target = ''").get() !== undefined;
}

function versionsOf(reader: Reader, owner: string, anchor: string): LiveRecord[] {
  return recordsOf(reader, 'sighting', owner).filter(({ value }) => JSON.parse(value).anchor === anchor);
}

/** A new place and a confirmation are shared with the team. Passing edits at a known place stay personal. */
export function addVersion(writer: Writer, owner: string, anchor: string, version: CodeVersion): void {
  const place = placeText(version);
  const here = versionsOf(writer, owner, anchor).filter(({ value }) => placeText(JSON.parse(value)) === place);
  const key = sha256(JSON.stringify([anchor, place, version.fingerprint, version.confirmed])).slice(0, 16);
  if (here.some((record) => record.key === key)) return;
  writer.put('sighting', owner, key, { anchor, ...version }, { personal: !version.confirmed && here.length > 0 });
  const passing = here.slice(1).filter(({ value, personal }) => personal && !JSON.parse(value).confirmed);
  for (const old of passing.slice(0, -PASSING_VERSIONS_KEPT)) writer.discard(old);
}

export function addAnchor(writer: Writer, owner: string, { place, mention, version }: NewAnchor): void {
  const key = mention ? `text:${mention}` : placeText(place);
  const { path, symbol, table } = place;
  writer.put(
    'anchor',
    owner,
    key,
    table ? { table, symbol: symbol ?? undefined } : { path, symbol: symbol ?? undefined, mention },
  );
  if (version) addVersion(writer, owner, key, { ...version, confirmed: true });
}

export function removeAnchor(writer: Writer, { owner, key }: StoredAnchor): void {
  writer.remove('anchor', owner, key);
  for (const version of versionsOf(writer, owner, key)) writer.remove('sighting', owner, version.key);
}

// Paths in these records are relative to the repository's top, so that subfolders and worktrees can share them.
import type { Place } from '../../api/types/notes.js';
import { sha256 } from '../records/hash.js';
import { type LiveRecord, type Reader, recordsOf, recordsOfKind } from '../records/records.js';
import type { Writer } from '../records/writer.js';

/** Where an anchor's code was seen, and what it looked like. Never changed once written. */
export interface Sighting {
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
  place: Place;
  /** The words in the memory's text that it came from, unless it was asked for. */
  mention?: string;
  /** Newest first. */
  sightings: Sighting[];
}

export interface NewAnchor {
  place: Place;
  mention?: string;
  sighting?: Sighting;
}

/** At one place, beyond the first: each edit of the code leaves one. */
const PASSING_SIGHTINGS_KEPT = 8;

export function placeText({ path, symbol, table }: Place): string {
  if (table) return `table:${table}`;
  return symbol ? `${path}#${symbol}` : (path ?? '');
}

function assemble(anchors: LiveRecord[], sightings: LiveRecord[]): StoredAnchor[] {
  const byId = new Map<string, StoredAnchor>();
  for (const { owner, key, value } of anchors) {
    const { mention, ...place } = JSON.parse(value);
    byId.set(`${owner}\0${key}`, { owner, key, place, mention, sightings: [] });
  }
  for (const { owner, value } of sightings.toReversed()) {
    const { anchor, ...sighting } = JSON.parse(value);
    byId.get(`${owner}\0${anchor}`)?.sightings.push(sighting);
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

function sightingsOf(reader: Reader, owner: string, anchor: string): LiveRecord[] {
  return recordsOf(reader, 'sighting', owner).filter(({ value }) => JSON.parse(value).anchor === anchor);
}

/** A new place and a confirmation are shared with the team. Passing edits at a known place stay personal. */
export function addSighting(writer: Writer, owner: string, anchor: string, sighting: Sighting): void {
  const place = placeText(sighting);
  const here = sightingsOf(writer, owner, anchor).filter(({ value }) => placeText(JSON.parse(value)) === place);
  const key = sha256(JSON.stringify([anchor, place, sighting.fingerprint, sighting.confirmed])).slice(0, 16);
  if (here.some((record) => record.key === key)) return;
  writer.put('sighting', owner, key, { anchor, ...sighting }, { personal: !sighting.confirmed && here.length > 0 });
  const passing = here.slice(1).filter(({ value, personal }) => personal && !JSON.parse(value).confirmed);
  for (const old of passing.slice(0, -PASSING_SIGHTINGS_KEPT)) writer.discard(old);
}

export function addAnchor(writer: Writer, owner: string, { place, mention, sighting }: NewAnchor): void {
  const key = mention ? `text:${mention}` : placeText(place);
  const { path, symbol, table } = place;
  writer.put('anchor', owner, key, table ? { table } : { path, symbol: symbol ?? undefined, mention });
  if (sighting) addSighting(writer, owner, key, { ...sighting, confirmed: true });
}

export function removeAnchor(writer: Writer, { owner, key }: StoredAnchor): void {
  writer.remove('anchor', owner, key);
  for (const sighting of sightingsOf(writer, owner, key)) writer.remove('sighting', owner, sighting.key);
}

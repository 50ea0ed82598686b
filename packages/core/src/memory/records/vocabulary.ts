import { getOrCreate } from '../../support/collections.js';
import type { Database } from '../../support/sqlite.js';
import type { CatalogRow } from '../knowledge/queries/select.js';
import { editSimilarity, lengthSimilarity } from '../knowledge/similarity.js';
import { SEPARATOR } from './catalog.js';
import type { Reader } from './records.js';

export const WORD = /[\p{L}\p{N}]+/gu;

type Texts = Pick<CatalogRow, 'nameText' | 'typeText' | 'bodyText'>;

/** The values of one length. Their pairs of neighbouring characters lie end to end, which makes a scan quick. */
interface Shelf {
  values: string[];
  pairs: Uint16Array;
  /** How many of the values `pairs` covers. */
  paired: number;
}

/** The name, the type, each observation, and each of their words. */
export function valuesOf({ nameText, typeText, bodyText }: Texts): string[] {
  return [nameText, typeText].concat(bodyText.split(SEPARATOR), nameText.match(WORD) ?? [], bodyText.match(WORD) ?? []);
}

const pairAt = (text: string, index: number): number =>
  ((text.charCodeAt(index) << 7) ^ text.charCodeAt(index + 1)) & 0xffff;

function pairsOf(shelf: Shelf, width: number): Uint16Array {
  const { values } = shelf;
  if (shelf.pairs.length < values.length * width) {
    const larger = new Uint16Array(Math.ceil(values.length * 1.25) * width);
    larger.set(shelf.pairs);
    shelf.pairs = larger;
  }
  for (; shelf.paired < values.length; shelf.paired++) {
    const value = values[shelf.paired] as string;
    for (let index = 0; index < width; index++) shelf.pairs[shelf.paired * width + index] = pairAt(value, index);
  }
  return shelf.pairs;
}

/** Every value that a fuzzy query is compared with. It only grows: a stale value merely finds no row. */
export class Vocabulary {
  private readonly known = new Set<string>();
  private readonly shelves = new Map<number, Shelf>();
  private lastRow = 0;

  has(value: string): boolean {
    return this.known.has(value);
  }

  /** Takes in the rows that were written since the last call, by any process. */
  catchUp(db: Database): void {
    const newRows = db.sql<Texts & { row: number }>(
      'SELECT row, name_text AS nameText, type_text AS typeText, body_text AS bodyText FROM catalog WHERE row > ? ORDER BY row',
    );
    for (const row of newRows.all(this.lastRow)) {
      for (const value of valuesOf(row)) {
        if (!value || this.known.size === this.known.add(value).size) continue;
        getOrCreate(
          this.shelves,
          value.length,
          (): Shelf => ({ values: [], pairs: new Uint16Array(), paired: 0 }),
        ).values.push(value);
      }
      this.lastRow = row.row;
    }
  }

  /** The values whose edit similarity to the query reaches the threshold. */
  near(query: string, threshold: number): string[] {
    const isForeign = new Uint8Array(0x10000).fill(1);
    for (let index = 0; index < query.length - 1; index++) isForeign[pairAt(query, index)] = 0;
    const near: string[] = [];
    for (const [length, shelf] of this.shelves) {
      if (lengthSimilarity(length, query.length) < threshold) continue;
      // An edit spoils at most two pairs, so counting those that the query lacks rules most values out cheaply.
      const spoilable = 2 * Math.floor((1 - threshold) * Math.max(length, query.length) + 1e-9);
      const allowed = spoilable - Math.max(0, query.length - length);
      const width = length - 1;
      const pairs = pairsOf(shelf, width);
      for (let at = 0; at < shelf.values.length; at++) {
        let foreign = 0;
        for (let pair = at * width, end = pair + width; pair < end; pair++)
          foreign += isForeign[pairs[pair] as number] as number;
        if (foreign <= allowed && editSimilarity(query, shelf.values[at] as string) >= threshold)
          near.push(shelf.values[at] as string);
      }
    }
    return near;
  }
}

export function vocabularyOf({ db, vocabulary }: Reader): Vocabulary {
  vocabulary.catchUp(db);
  return vocabulary;
}

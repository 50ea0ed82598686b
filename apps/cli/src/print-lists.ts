import { once } from 'node:events';
import { clearProgress } from './terminal.js';

const ITEMS_PER_WRITE = 500;

/** The items as they stand in a list of an object, without the brackets of either. */
const itemsText = (items: unknown[]): string =>
  JSON.stringify([items], null, 2).slice('[\n  ['.length, -'\n  ]\n]'.length);

function* piecesOf(lists: Record<string, Iterable<unknown>>): Generator<string> {
  for (const [at, [key, items]] of Object.entries(lists).entries()) {
    yield `${at === 0 ? '{' : ','}\n  ${JSON.stringify(key)}: [`;
    let batch: unknown[] = [];
    for (const item of items) {
      if (batch.length === ITEMS_PER_WRITE) {
        yield `${itemsText(batch)},`;
        batch = [];
      }
      batch.push(item);
    }
    yield batch.length > 0 ? `${itemsText(batch)}\n  ]` : ']';
  }
  yield '\n}\n';
}

/** Prints an object of lists as `JSON.stringify` would indent it, in pieces, since a string can be only so long. */
export async function printLists(lists: Record<string, Iterable<unknown>>): Promise<void> {
  clearProgress();
  for (const piece of piecesOf(lists)) if (!process.stdout.write(piece)) await once(process.stdout, 'drain');
}

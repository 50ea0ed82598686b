import type { Entity } from '../../api/types/knowledge.js';
import type { Place } from '../../api/types/notes.js';
import { isRouteTarget } from '../../search/routes/targets.js';
import { CographError } from '../../support/errors.js';
import { checkList, checkName, invalid } from '../checks.js';
import { assembleEntity } from '../records/load.js';
import type { Reader } from '../records/records.js';
import { FIRST_SLICE } from '../records/turns.js';
import type { Writer } from '../records/writer.js';
import { fileFinder, mentionsOf, placeOfMention } from './mentions.js';
import { addAnchor, anchorsOf, type NewAnchor, placeText, removeAnchor } from './records.js';
import { fromRoot, type Tree } from './tree.js';

/** Notes, in the transaction that wrote it, that an entity's text must be read for the code that it names. */
export function markForScan(writer: Writer, entity: Entity): void {
  if (mentionsOf(entity).length > 0 || anchorsOf(writer, entity.name).some(({ mention }) => mention)) {
    writer.db.sql('INSERT OR IGNORE INTO unscanned VALUES (?)').run(entity.name);
  }
}

/** An anchor to a place, given from the root, as its code is now. */
export function anchorAt(tree: Tree, { path, symbol, table }: Place): NewAnchor {
  if (table) return { place: { table, symbol } };
  const place = { path: fromRoot(tree.prefix, path ?? ''), symbol };
  const seen = tree.at(place.path, symbol);
  return { place, version: seen && tree.forKeeping(seen) };
}

function placeAsWritten(field: string, target: string): Place {
  if (target.startsWith('table:')) return { table: target.slice('table:'.length) };
  const [, table, column] = /^column:(.+)\.([^.]+)$/.exec(target) ?? [];
  if (table) return { table, symbol: column };
  if (isRouteTarget(target)) throw invalid(field, `${target} needs a project, in which to find its handler`);
  const [path = '', symbol] = target.replaceAll('\\', '/').split(/#(.*)/);
  if (!path || /^(?:[A-Za-z]:)?\/|(?:^|\/)\.\.(?:\/|$)/.test(path)) {
    throw invalid(field, `${target} is not a path inside the project`);
  }
  return { path, symbol };
}

function anchorMentions(
  writer: Writer,
  tree: Tree,
  findFile: (path: string) => string | undefined,
  name: string,
): void {
  const entity = assembleEntity(writer, name)?.entity;
  const mentions = new Set(entity ? mentionsOf(entity) : []);
  const taken = new Set<string>();
  for (const anchor of anchorsOf(writer, name)) {
    if (anchor.mention && !mentions.delete(anchor.mention)) removeAnchor(writer, anchor);
    else for (const place of [anchor.place, ...anchor.versions]) taken.add(placeText(place));
  }
  const found = [...mentions].flatMap((mention) => {
    const place = placeOfMention(tree.code, findFile, mention);
    return place ? [{ ...anchorAt(tree, place), mention }] : [];
  });
  for (const anchor of found) {
    const place = placeText(anchor.place);
    // "parseToken in src/auth.ts" is about the function: other edits to its file should not disturb the memory.
    const symbols = [...taken, ...found.map((other) => placeText(other.place))];
    if (taken.has(place) || symbols.some((other) => other.startsWith(`${place}#`))) continue;
    taken.add(place);
    addAnchor(writer, name, anchor);
  }
}

export const hasUnscanned = ({ db }: Reader): boolean => db.sql('SELECT 1 FROM unscanned').get() !== undefined;

/** Some of the entities that wait to be read: of those named, or else of all. */
export function someUnscanned({ db }: Reader, among?: readonly string[]): string[] {
  if (among) return among.filter((name) => db.sql('SELECT 1 FROM unscanned WHERE name = ?').get(name));
  const rows = db.sql<{ name: string }>('SELECT name FROM unscanned LIMIT ?').all(FIRST_SLICE);
  return rows.map(({ name }) => name);
}

/** Anchors these entities' new text to the code that it names, and lets go of what it no longer names. */
export function scanNewText(writer: Writer, tree: Tree, names: readonly string[]): void {
  const findFile = fileFinder(tree.code);
  const take = writer.db.sql('DELETE FROM unscanned WHERE name = ?');
  for (const name of names) if (take.run(name).changes > 0) anchorMentions(writer, tree, findFile, name);
}

/** Anchors for a user's targets. With `onProblem`, a target that means nothing is reported and not thrown. */
export function anchorsForTargets(
  tree: Tree | undefined,
  field: string,
  targets: readonly string[],
  onProblem?: (message: string) => void,
): NewAnchor[] {
  return checkList(field, targets).flatMap((given, index) => {
    const target = checkName(`${field}[${index}]`, given).trim();
    if (!tree) return [{ place: placeAsWritten(field, target) }];
    try {
      return [anchorAt(tree, tree.code.resolve(target))];
    } catch (error) {
      if (!onProblem || !(error instanceof CographError)) throw error;
      onProblem(error.message);
      // A file that is yet to be written is anchored when it appears.
      const mayAppear =
        ['NOT_FOUND', 'NO_SOURCE'].includes(error.code) && /^(?:table:|column:(?=.+\..))?[\w@.][^:\0]*$/.test(target);
      return mayAppear && !target.includes('..') ? [anchorAt(tree, placeAsWritten(field, target))] : [];
    }
  });
}

// Joins again what an update bears on. Statements that only stand on other lines move their edges, a file that asks for
// something else is answered alone, and only a change to what is declared has a whole part joined again.

import { nameOf } from '../../files/paths.js';
import { isTestPath, MANIFESTS } from '../../frameworks/registry.js';
import { addingTo, JOINS, placedIn, settingOf } from '../../link/join/join.js';
import { askingLane, declaringLane, Part } from '../../link/join/lanes.js';
import { type AddEdge, type Answerer, OWN_LINE, type Placed, type Prepare } from '../../link/join/placed.js';
import type { LinkedEdge } from '../../model/edges.js';
import type { Statement } from '../../model/wiring.js';
import { once } from '../../support/lazy.js';
import type { Database } from '../../support/sqlite.js';
import { addNames, moveLane, namesAny, pathsInLane, startPart, tokenOf, writeLane } from '../store/joined.js';
import { allStatements, statementsOf } from '../store/wiring.js';
import { fileIdOf, nameKey, type Writer } from '../store/write.js';

type Joined = Map<string, LinkedEdge[]>;

interface Rejoining {
  writer: Writer;
  part: number;
  prepare: Prepare;
}

/** By part, for each open index. One is good for as long as the index has its token. */
const ANSWERERS = new WeakMap<Database, Map<number, Answerer & { token?: string }>>();

function answerersOf(db: Database): Map<number, Answerer & { token?: string }> {
  if (!ANSWERERS.has(db)) ANSWERERS.set(db, new Map());
  return ANSWERERS.get(db) as Map<number, Answerer>;
}

const placedInLane = (db: Database, lane: number): Placed[][] =>
  allStatements(db, lane).map(([path, own]) => placedIn(path, own));

/** Apart, so that an answerer which is kept holds on to no update. Whether a manifest is there changes with a token only. */
function settingFor({ files: { byPath }, added, removed }: Writer): ReturnType<typeof settingOf> {
  const isManifest = (path: string): boolean => MANIFESTS.includes(nameOf(path));
  const [come, gone] = [new Set([...added.keys()].filter(isManifest)), new Set([...removed].filter(isManifest))];
  return settingOf((path) => come.has(path) || (byPath.has(path) && !gone.has(path)), MANIFESTS, isTestPath);
}

function prepared({ writer, part, prepare }: Rejoining, asked: () => Placed[][], add: AddEdge): Answerer {
  const { db } = writer;
  const answerer = prepare(placedInLane(db, declaringLane(part)).flat(), () => asked().flat(), add, settingFor(writer));
  answerersOf(db).set(part, { ...answerer, token: tokenOf(db, part) });
  return answerer;
}

/** The symbol that asks is always there, since the file's own facts have both. Any other may come or go unannounced. */
function writeJoined({ writer, part }: Rejoining, lane: number, joined: Joined, paths: Iterable<string>): void {
  const keys = new Set<number>();
  for (const [path, edges] of joined) {
    for (const { from, to } of edges) {
      if (lane === declaringLane(part)) keys.add(nameKey(path)).add(nameKey(path, from));
      if ('path' in to) keys.add(nameKey(to.path)).add(nameKey(to.path, to.symbol));
    }
  }
  addNames(writer.db, part, keys);
  for (const path of new Set([...paths, ...joined.keys()])) writeLane(writer, path, lane, joined.get(path) ?? []);
}

function joinWhole(rejoining: Rejoining): void {
  const { writer, part } = rejoining;
  const { db } = writer;
  startPart(db, part);
  const asked = placedInLane(db, askingLane(part));
  const [declared, answered]: [Joined, Joined] = [new Map(), new Map()];
  const { answer } = prepared(rejoining, () => asked, addingTo(declared));
  for (const own of asked) answer(own, addingTo(answered));
  writeJoined(rejoining, declaringLane(part), declared, pathsInLane(db, declaringLane(part)));
  writeJoined(rejoining, askingLane(part), answered, pathsInLane(db, askingLane(part)));
  // The answerer outlives the update, and would keep these alive.
  asked.length = 0;
  declared.clear();
}

/** Each line's new number, if that is all that differs and no two lines have merged or parted. */
function movedLines(before: readonly Statement[], after: readonly Statement[]): Map<number, number> | undefined {
  const withoutLines = (statements: readonly Statement[], lines: number[]): string =>
    JSON.stringify(statements, (key, value: unknown) =>
      key === 'line' && typeof value === 'number' ? Math.sign(lines.push(value)) : value,
    );
  const [old, current]: [number[], number[]] = [[], []];
  if (before.length !== after.length || withoutLines(before, old) !== withoutLines(after, current)) return undefined;
  const moved = new Map(old.map((line, at) => [line, current[at] as number]));
  const isOneToOne = old.every((line, at) => moved.get(line) === current[at]) && new Set(current).size === moved.size;
  return isOneToOne && !moved.has(OWN_LINE) ? moved : undefined;
}

/** False if the whole part has to be joined, and then nothing has been written. */
function joinChanges(rejoining: Rejoining): boolean {
  const { writer, part } = rejoining;
  const { db } = writer;
  const changes = [...writer.restated].flatMap(([path, lanes]) =>
    [declaringLane(part), askingLane(part)].flatMap((lane) => {
      const [id = 0, before] = [fileIdOf(writer, path), lanes.get(lane)];
      if (!before) return [];
      const after = statementsOf(db, id, lane);
      // A use may start in another file than that of its statement.
      return { path, id, lane, before, after, lines: part === Part.uses ? undefined : movedLines(before, after) };
    }),
  );
  const others = changes.filter(({ lines }) => !lines);
  if (others.some(({ lane }) => lane === declaringLane(part))) return false;
  const kept = answerersOf(db).get(part);
  const isKept = kept !== undefined && kept.token === tokenOf(db, part);
  const answerer = once(() =>
    isKept
      ? kept
      : prepared(
          rejoining,
          () => placedInLane(db, askingLane(part)),
          () => undefined,
        ),
  );
  const bearing = (path: string, statements: Statement[]): string => answerer().bearing(placedIn(path, statements));
  if (others.some(({ path, before, after }) => bearing(path, before) !== bearing(path, after))) return false;

  for (const { id, lane, lines } of changes) if (lines) moveLane(writer, id, lane, lines);
  const answered: Joined = new Map();
  for (const { path, after } of others) answerer().answer(placedIn(path, after), addingTo(answered));
  const paths = others.map(({ path }) => path);
  if (paths.length > 0) writeJoined(rejoining, askingLane(part), answered, paths);
  return true;
}

export function rejoin(writer: Writer): void {
  const { db, added, removed, renamed } = writer;
  const isAnew =
    writer.files.state.generation === 0 ||
    [...added.keys(), ...removed].some((path) => MANIFESTS.includes(nameOf(path)));
  for (const [part, prepare] of JOINS) {
    const rejoining = { writer, part, prepare };
    if (isAnew || namesAny(db, part, renamed) || !joinChanges(rejoining)) joinWhole(rejoining);
  }
}

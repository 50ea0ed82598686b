// The starters in the user's state folder: copies of indexes, from which another checkout of a project begins.
// No file there is ever changed, and a starter is known by its label, which is written last. So there is no lock.
import { createHash, randomUUID } from 'node:crypto';
import * as fs from 'node:fs';
import { join } from 'node:path';
import { ifPresent } from '../../files/read.js';
import { isRecord } from '../../support/collections.js';
import { stateFolder } from '../../support/state-folder.js';

export interface Label {
  /** Only a checkout of the same kind can use it. */
  kind: string;
  /** Some of its files, each with the hash of its text. */
  sample: Record<string, string>;
}

export interface Starter extends Label {
  id: string;
  /** Of the database's bytes. SQLite would not notice a changed letter in a row. */
  checksum: string;
}

const MAX_STARTERS = 12;
const MAX_BYTES = 2 * 2 ** 30;
const MAX_VISITS = 500;
const DAY_MS = 86_400_000;
const KEPT_MS = 30 * DAY_MS;

const shelf = (): string => join(stateFolder(), 'starters');
const visits = (): string => join(shelf(), 'checkouts');
const labelPath = (id: string): string => join(shelf(), `${id}.json`);
const databasePath = (id: string): string => join(shelf(), `${id}.sqlite`);
const namesIn = (folder: string): string[] => ifPresent(() => fs.readdirSync(folder)) ?? [];
const statsOf = (path: string): fs.Stats | undefined => ifPresent(() => fs.statSync(path));

function readLabel(id: string): Starter | undefined {
  try {
    const label: unknown = JSON.parse(ifPresent(() => fs.readFileSync(labelPath(id), 'utf8')) ?? 'null');
    return isRecord(label) && isRecord(label.sample) ? ({ ...label, id } as Starter) : undefined;
  } catch (error) {
    if (error instanceof SyntaxError) return undefined;
    throw error;
  }
}

/** Those that were used last come first. */
function labelledIds(): string[] {
  return byLastUse(shelf()).flatMap(({ name }) => /^(.+)\.json$/.exec(name)?.[1] ?? []);
}

function byLastUse(folder: string): { name: string; age: number }[] {
  const now = Date.now();
  return namesIn(folder)
    .map((name) => ({ name, age: now - (statsOf(join(folder, name))?.mtimeMs ?? now) }))
    .sort((a, b) => a.age - b.age);
}

export const startersOf = (kind: string): Starter[] =>
  labelledIds()
    .flatMap((id) => readLabel(id) ?? [])
    .filter((starter) => starter.kind === kind);

export function removeStarter(id: string): void {
  for (const path of [labelPath(id), databasePath(id)]) fs.rmSync(path, { force: true });
}

async function checksumOf(path: string): Promise<string> {
  const hash = createHash('sha1');
  for await (const part of fs.createReadStream(path, { highWaterMark: 2 ** 20 })) hash.update(part);
  return hash.digest('hex');
}

/** False for a damaged starter, which is removed. It is the copy that is checked. */
export async function copyStarter({ id, checksum }: Starter, target: string): Promise<boolean> {
  await fs.promises.copyFile(databasePath(id), target, fs.constants.COPYFILE_EXCL | fs.constants.COPYFILE_FICLONE);
  const isWhole = (await checksumOf(target)) === checksum;
  if (isWhole) ifPresent(() => fs.utimesSync(labelPath(id), new Date(), new Date()));
  else removeStarter(id);
  return isWhole;
}

function clearUnused(): void {
  const kept = new Set<string>();
  let bytes = 0;
  for (const id of labelledIds()) {
    const [label, database] = [statsOf(labelPath(id)), statsOf(databasePath(id))];
    const isUsable = label && database && Date.now() - label.mtimeMs < KEPT_MS && readLabel(id);
    if (isUsable && kept.size < MAX_STARTERS && bytes + database.size <= MAX_BYTES) {
      kept.add(id);
      bytes += database.size;
    } else removeStarter(id);
  }
  // What has no label is being written by another process, or was left by one that died.
  for (const { name, age } of byLastUse(shelf())) {
    const id = /^(.+)\.(sqlite|partial)/.exec(name)?.[1];
    if (id && !kept.has(id) && age > DAY_MS / 24) fs.rmSync(join(shelf(), name), { force: true });
  }
}

/** `write` makes the database at the path that it is given. */
export async function addStarter(label: Label, bytes: number, write: (path: string) => void): Promise<void> {
  if (bytes > MAX_BYTES) return;
  const id = randomUUID();
  const draft = join(shelf(), `${id}.partial`);
  // It holds much of the project's text, which other users may have no right to read.
  fs.mkdirSync(shelf(), { recursive: true, mode: 0o700 });
  try {
    write(databasePath(id));
    fs.writeFileSync(draft, JSON.stringify({ ...label, checksum: await checksumOf(databasePath(id)) }));
    fs.renameSync(draft, labelPath(id));
  } finally {
    fs.rmSync(draft, { force: true });
    if (!fs.existsSync(labelPath(id))) removeStarter(id);
  }
  clearUnused();
}

/** A folder that is deleted and made again at the same path is another checkout. */
function visitPath(root: string, kind: string): string {
  const { ino, birthtimeMs } = fs.statSync(root);
  return join(visits(), createHash('sha1').update([kind, root, ino, birthtimeMs].join('\0')).digest('hex'));
}

export const hasVisited = (root: string, kind: string): boolean => fs.existsSync(visitPath(root, kind));

export function noteVisit(root: string, kind: string): void {
  fs.mkdirSync(visits(), { recursive: true, mode: 0o700 });
  fs.writeFileSync(visitPath(root, kind), '');
  for (const { name } of byLastUse(visits()).slice(MAX_VISITS)) fs.rmSync(join(visits(), name), { force: true });
}

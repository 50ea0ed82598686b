// Each store has a mirror in the user's state folder, named by a random id. A small label beside it says whose it is,
// so that a new clone can find its predecessor's mirror without opening those of every other project.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ifPresent } from '../../files/read.js';
import { isRecord } from '../../support/collections.js';
import { stateFolder } from '../../support/state-folder.js';
import { writeAtomically } from '../../support/write-file.js';

export interface MirrorLabel {
  /** Where the store was when it last wrote. */
  database: string;
  remotes: string[];
  firstCommit?: string;
  /** Set once another store has taken in what the mirror holds. */
  restored?: boolean;
}

export const mirrorFolder = (): string => join(stateFolder(), 'backups', 'mirrors');
export const mirrorPath = (id: string): string => join(mirrorFolder(), `${id}.sqlite`);
export const labelPath = (id: string): string => join(mirrorFolder(), `${id}.json`);

export function mirrorIds(): string[] {
  const names = ifPresent(() => readdirSync(mirrorFolder())) ?? [];
  return names.flatMap((name) => /^([\da-f]+)\.json$/.exec(name)?.[1] ?? []);
}

/** Undefined if it is missing or damaged. Its store then writes it again. */
export function readLabel(id: string): MirrorLabel | undefined {
  try {
    const label: unknown = JSON.parse(ifPresent(() => readFileSync(labelPath(id), 'utf8')) ?? 'null');
    const isWhole = isRecord(label) && typeof label.database === 'string' && Array.isArray(label.remotes);
    return isWhole ? (label as unknown as MirrorLabel) : undefined;
  } catch (error) {
    if (error instanceof SyntaxError) return undefined;
    throw error;
  }
}

export const writeLabel = (id: string, label: MirrorLabel): void =>
  writeAtomically(labelPath(id), JSON.stringify(label));

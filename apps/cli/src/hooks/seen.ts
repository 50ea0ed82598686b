// Which files each conversation has been told about. Every hook is a new process, so this lives on disk.
import { existsSync, mkdirSync, readdirSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { stateFolder } from '@cograph/core/internal';
import { digest } from '../servers/records.js';
import { createIfAbsent } from '../text-file.js';

const KEEP_MS = 7 * 24 * 60 * 60 * 1000;

const conversations = (): string => join(stateFolder(), 'conversations');

/** True once for each file in a conversation, even when hooks run side by side. */
export function isFirstSight(conversation: string, file: string): boolean {
  const folder = join(conversations(), digest(conversation));
  mkdirSync(folder, { recursive: true });
  return createIfAbsent(join(folder, digest(file)));
}

/** The notice never reached the model, so the next read of the file may try again. */
export function forgetSight(conversation: string, file: string): void {
  rmSync(join(conversations(), digest(conversation), digest(file)), { force: true });
}

export const wasSeen = (conversation: string, subject: string): boolean =>
  existsSync(join(conversations(), digest(conversation), digest(subject)));

/** What is no longer so is news again if it comes back. */
export function forgetAllBut(conversation: string, subjects: readonly string[]): void {
  const folder = join(conversations(), digest(conversation));
  const kept = new Set(subjects.map(digest));
  for (const name of existsSync(folder) ? readdirSync(folder) : [])
    if (!kept.has(name)) rmSync(join(folder, name), { force: true });
}

/** After a compaction the model no longer has what it was told. Old conversations go too. */
export function forgetSeen(conversation: string): void {
  mkdirSync(conversations(), { recursive: true });
  for (const name of readdirSync(conversations())) {
    const folder = join(conversations(), name);
    const usedAt = statSync(folder, { throwIfNoEntry: false })?.mtimeMs ?? 0;
    if (name === digest(conversation) || Date.now() - usedAt > KEEP_MS)
      rmSync(folder, { recursive: true, force: true });
  }
}

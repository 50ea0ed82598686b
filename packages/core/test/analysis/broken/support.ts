import { makeRepo, writeFiles } from '#test/folders.js';
import { openAt } from '#test/project.js';

export type Sources = Record<string, string>;
/** By path: a text and what replaces it, the whole new text, or null to delete the file. */
export type Edits = Record<string, [string, string] | string | null>;

export function edit(root: string, files: Sources, edits: Edits) {
  for (const [path, change] of Object.entries(edits)) {
    if (Array.isArray(change) && !files[path].includes(change[0])) throw new Error(`${path} lacks ${change[0]}`);
    writeFiles(root, { [path]: Array.isArray(change) ? files[path].replace(...change) : change });
  }
}

export async function brokenIn(root: string, range = {}) {
  const { broken } = await (await openAt(root)).diff(range);
  return broken.map(({ path, line, reason }) => `${path}:${line} ${reason}`);
}

export function brokenBy(files: Sources, edits: Edits) {
  const root = makeRepo(files);
  edit(root, files, edits);
  return brokenIn(root);
}

export type Case = [name: string, edits: Edits, broken: string[]];

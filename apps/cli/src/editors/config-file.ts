import { lstatSync, rmSync } from 'node:fs';
import { readTextFile, rewrite, type TextFile } from '../text-file.js';
import { type Document, type Format, isSame, sectionOf, withSection } from './document.js';
import { JSON_FORMAT } from './json-format.js';
import { TOML_FORMAT } from './toml-format.js';

/** An object inside a config file. */
export interface Section {
  path: string;
  keys: string[];
}

/** What was done to a file, or in a dry run what would be. */
export interface FileChange {
  path: string;
  outcome: 'written' | 'removed' | 'unchanged' | 'failed';
  /** Why it failed. The file is then as it was. */
  problem?: string;
}

const formatOf = (path: string): Format => (path.endsWith('.toml') ? TOML_FORMAT : JSON_FORMAT);

/** Nothing but an empty list of servers or hooks. */
const BARE = /^\s*(\{\s*("\w+"\s*:\s*\{\s*\}\s*)?\}\s*)?$/;

export function readSection({ path, keys }: Section): Document {
  return sectionOf(formatOf(path).parse(readTextFile(path).text), keys);
}

/** Applies `edit` to a text file. Any failure leaves the file alone and is reported, so that other files go ahead. */
export function changeFile(path: string, dryRun: boolean, edit: (file: TextFile) => string | null): FileChange {
  try {
    const file = readTextFile(path);
    const text = edit(file);
    if (text === file.text) return { path, outcome: 'unchanged' };
    if (!dryRun && text === null) rmSync(path);
    else if (!dryRun && text !== null) rewrite(file, text);
    return { path, outcome: text === null ? 'removed' : 'written' };
  } catch (error) {
    return { path, outcome: 'failed', problem: error instanceof Error ? error.message : String(error) };
  }
}

function holds(format: Format, text: string, wanted: Document, keys: string[]): boolean {
  try {
    const actual = format.parse(text);
    // TOML has no trace of a table whose last sub-table has gone.
    return isSame(withSection(actual, keys, sectionOf(actual, keys)), wanted);
  } catch {
    return false;
  }
}

/** Changes one section of a config file, and makes sure before writing that nothing else has changed. */
export function changeSection(
  { path, keys }: Section,
  change: (section: Document) => Document,
  { dryRun = false, removeIfBare = false } = {},
): FileChange {
  const format = formatOf(path);
  return changeFile(path, dryRun, ({ text }) => {
    const document = format.parse(text);
    const wanted = change(sectionOf(document, keys));
    if (isSame(wanted, sectionOf(document, keys))) return text;
    const wantedDocument = withSection(document, keys, wanted);
    const edited = format.edit(text, wantedDocument);
    if (!holds(format, edited, wantedDocument, keys)) {
      throw new Error(`"${keys.at(-1)}" is written in a form that cannot be edited safely`);
    }
    return removeIfBare && BARE.test(edited) && !lstatSync(path).isSymbolicLink() ? null : edited;
  });
}

// The project's files as either checker is given them.
import { join, sep } from 'node:path';
import type { Workspace } from '../../../model/language.js';
import { resolveImport } from '../resolve/index.js';

export const SCRIPT = /\.[cm]?[jt]sx?$/;
export const DECLARATIONS = /\.d\.[cm]?ts$/;

const SPECIFIER = /\b(?:from|import|require)\s*(?:\(\s*)?["']([^"'\n]+)["']/g;

export const fileNameIn = (root: string, path: string): string => join(root, path).replaceAll(sep, '/');

/** The index counts line feeds alone as line ends. */
export const withPlainLines = (text: string): string => text.replace(/\r(?!\n)|[\u2028\u2029]/g, ' ');

/** By a pattern, which is far quicker than a parser and errs towards too many. */
export const specifiersIn = (text: string): string[] =>
  Array.from(text.matchAll(SPECIFIER), (match) => match[1] as string);

/** Our own resolution makes workspaces and aliases work in a checkout where nothing is installed or built. */
export function ownFileFor(specifier: string, from: string, workspace: Workspace): string | undefined {
  const found = resolveImport(specifier, from, workspace, 'static');
  return found.kind === 'files' ? found.files[0] : undefined;
}

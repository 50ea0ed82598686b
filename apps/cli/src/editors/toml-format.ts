// No TOML library keeps comments through an edit, so whole tables are cut and added as lines. Only Codex uses TOML.
import { parse, stringify, TomlError } from 'smol-toml';
import { lineEndingOf } from '../text-file.js';
import { type Document, type Format, isSame, sectionOf } from './document.js';

const SERVERS_KEY = 'mcp_servers';
const HEADER = /^\s*\[\[?([\w\s."'/\\:@-]+|.*"[^,]*)\]\]?\s*(#.*)?\s*$/;

function parseDocument(text: string): Document {
  try {
    return parse(text, { integersAsBigInt: 'asNeeded' });
  } catch (error) {
    throw error instanceof TomlError ? new Error(`line ${error.line} is not valid TOML`) : error;
  }
}

/** Drops a server's table and its sub-tables. Comment lines stay, since they may be about what follows. */
function withoutServer(text: string, name: string): string {
  const kept: string[] = [];
  let inside = false;
  for (const line of text.split(/(?<=\n)/)) {
    const header = HEADER.exec(line)?.[1]?.replace(/["'\s]/g, '');
    if (header !== undefined) {
      inside = `${header}.`.startsWith(`${SERVERS_KEY}.${name}.`);
      if (inside && kept.at(-1)?.trim() === '') kept.pop();
    }
    if (!inside || /^\s*(#|$)/.test(line)) kept.push(line);
  }
  return kept.join('');
}

function withServer(text: string, name: string, entry: unknown): string {
  const newline = lineEndingOf(text);
  const table = `${stringify({ [SERVERS_KEY]: { [name]: entry } }).trim()}\n`.replaceAll('\n', newline);
  if (text.trim() === '') return table;
  return text + (text.endsWith('\n') ? '' : newline) + newline + table;
}

export const TOML_FORMAT: Format = {
  parse: parseDocument,
  edit(text, wantedDocument) {
    const current = sectionOf(parseDocument(text), [SERVERS_KEY]);
    const wanted = sectionOf(wantedDocument, [SERVERS_KEY]);
    return Object.keys({ ...current, ...wanted })
      .filter((name) => !isSame(current[name], wanted[name]))
      .reduce((edited, name) => {
        const rest = current[name] ? withoutServer(edited, name) : edited;
        return wanted[name] ? withServer(rest, name, wanted[name]) : rest;
      }, text);
  },
};

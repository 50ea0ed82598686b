import type { Extract } from '../../model/language.js';
import { declareFields } from '../tree-sitter/fields.js';
import { declareExtensions, type SourceFile, startFile } from '../tree-sitter/file.js';
import { fingerprintFile } from '../tree-sitter/fingerprints.js';
import { declareInlineHandlers } from '../tree-sitter/inline-handlers.js';
import { loadParser, type Parse, type Parsed } from '../tree-sitter/parser.js';
import { Scope } from '../tree-sitter/scope.js';
import { findSites } from '../tree-sitter/sites.js';
import { startWalk } from '../tree-sitter/walk.js';
import { declareIn, findFields } from './declarations.js';
import { findInlineHandlers } from './handlers.js';
import { readFileModule } from './items.js';
import { parseMacroArguments } from './macros.js';
import { isTestFile } from './resolve.js';
import { SITE_SYNTAX } from './sites.js';
import { unwrapItems } from './wrappers.js';

function declareFile(path: string, parsed: Parsed): SourceFile {
  const file = startFile(path, parsed);
  declareIn(file, file.root);
  declareExtensions(file);
  fingerprintFile(file);
  return file;
}

/**
 * Memory stores fingerprints, and they count the inside of `cfg_if!` as bare tokens. So the file and the symbols outside
 * such macros take theirs from the tree as it is before the items are unwrapped.
 */
function declareWithWrapped(parse: Parse, path: string, parsed: Parsed): SourceFile {
  const plain = declareFile(path, parsed);
  if (!unwrapItems(parse, parsed.root)) return plain;
  const file = declareFile(path, parsed);
  file.facts.fingerprint = plain.facts.fingerprint;
  for (const symbol of file.facts.symbols) {
    const { fingerprint, tokens } = plain.symbols.get(symbol.name) ?? symbol;
    // A diff compares `ownFingerprint`, which has to cover a second definition inside the macro.
    Object.assign(symbol, { ownFingerprint: symbol.ownFingerprint ?? symbol.fingerprint, fingerprint, tokens });
  }
  return file;
}

export async function loadExtractor(finish?: (file: SourceFile) => void, keepsEveryUse = false): Promise<Extract> {
  const parse = await loadParser('rust');
  return (path, text) => {
    const parsed = parse(text);
    parseMacroArguments(parse, parsed.root);
    const file = startWalk(declareWithWrapped(parse, path, parsed), keepsEveryUse);
    if (!isTestFile(path)) declareInlineHandlers(file, findInlineHandlers(file.root));
    declareFields(file, findFields(file));
    readFileModule({ ...file, scope: new Scope(), modules: [], globs: [], used: new Set(), macros: new Map() });
    file.facts.sites = findSites(file, SITE_SYNTAX);
    finish?.(file);
    return file.facts;
  };
}

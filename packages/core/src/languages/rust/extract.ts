import type { Extract } from '../language.js';
import { declareExtensions, startFile } from '../tree-sitter/file.js';
import { fingerprintFile } from '../tree-sitter/fingerprints.js';
import { loadParser } from '../tree-sitter/parser.js';
import { Scope } from '../tree-sitter/scope.js';
import { startWalk } from '../tree-sitter/walk.js';
import { declareIn } from './declarations.js';
import { readFileModule } from './items.js';
import { parseMacroArguments } from './macros.js';

export async function loadExtractor(): Promise<Extract> {
  const parse = await loadParser('rust');
  return (path, text) => {
    const file = startWalk(startFile(path, parse(text)));
    parseMacroArguments(parse, file.root);
    declareIn(file, file.root);
    declareExtensions(file);
    fingerprintFile(file);
    readFileModule({ ...file, scope: new Scope(), modules: [], globs: [], used: new Set(), macros: new Map() });
    return file.facts;
  };
}

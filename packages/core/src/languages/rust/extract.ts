import type { Extract } from '../language.js';
import { startFile } from '../tree-sitter/file.js';
import { fingerprintFile } from '../tree-sitter/fingerprints.js';
import { loadParser } from '../tree-sitter/parser.js';
import { declareIn } from './declarations.js';
import { parseMacroArguments } from './macros.js';

export async function loadExtractor(): Promise<Extract> {
  const parse = await loadParser('rust');
  return (path, text) => {
    const file = startFile(path, parse(text));
    parseMacroArguments(parse, file.root);
    declareIn(file, file.root);
    fingerprintFile(file);
    return file.facts;
  };
}

import type { Extract } from '../language.js';
import { startFile } from '../tree-sitter/file.js';
import { fingerprintFile } from '../tree-sitter/fingerprints.js';
import { loadParser } from '../tree-sitter/parser.js';
import { declareSymbols } from './declarations.js';

export async function loadExtractor(): Promise<Extract> {
  const parse = await loadParser('go');
  return (path, text) => {
    const file = startFile(path, parse(text));
    declareSymbols(file);
    fingerprintFile(file);
    return file.facts;
  };
}

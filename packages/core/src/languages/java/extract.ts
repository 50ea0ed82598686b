import type { Extract } from '../language.js';
import { startFile } from '../tree-sitter/file.js';
import { fingerprintFile } from '../tree-sitter/fingerprints.js';
import { loadParser } from '../tree-sitter/parser.js';
import { declareIn } from './declarations.js';

export async function loadExtractor(): Promise<Extract> {
  const parse = await loadParser('java');
  return (path, text) => {
    const file = startFile(path, parse(text));
    declareIn(file, file.root);
    fingerprintFile(file);
    return file.facts;
  };
}

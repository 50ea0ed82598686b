import type { Extract } from '../language.js';
import { startFile } from '../tree-sitter/file.js';
import { fingerprintFile } from '../tree-sitter/fingerprints.js';
import { loadParser } from '../tree-sitter/parser.js';
import { declareIn, silenceDocstrings } from './declarations.js';

export async function loadExtractor(): Promise<Extract> {
  const parse = await loadParser('python');
  return (path, text) => {
    const file = startFile(path, parse(text));
    silenceDocstrings(file.root);
    declareIn(file, file.root);
    fingerprintFile(file);
    return file.facts;
  };
}

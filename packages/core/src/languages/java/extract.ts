import type { Extract } from '../../model/language.js';
import { keyOf } from '../jvm/resolve.js';
import { publishTestClasses } from '../jvm/test-classes.js';
import { declareFields } from '../tree-sitter/fields.js';
import { qualify, startFile } from '../tree-sitter/file.js';
import { fingerprintFile } from '../tree-sitter/fingerprints.js';
import { loadParser } from '../tree-sitter/parser.js';
import { Scope } from '../tree-sitter/scope.js';
import { findSites } from '../tree-sitter/sites.js';
import { startWalk } from '../tree-sitter/walk.js';
import { bindTypes, readClass } from './classes.js';
import { declareIn, findFields, membersOf, TYPE_KINDS } from './declarations.js';
import { type JavaFile, readImport, referToUnusedImports } from './names.js';
import { SITE_SYNTAX } from './sites.js';
import { classesIn } from './test-classes.js';

function publish(file: JavaFile): void {
  const { root, facts, make } = file;
  const home = root.ofType('package_declaration')?.children.at(-1)?.text.replace(/\s/g, '');
  facts.openScopes.push(qualify(home, '*'));
  facts.provides.push([keyOf(qualify(home, '*')), '']);
  for (const { name } of facts.symbols.filter(({ parent }) => !parent)) {
    facts.exports.push([name, make('symbol', name)]);
    facts.provides.push([keyOf(qualify(home, name)), '']);
  }
  publishTestClasses(file, home, classesIn(root));
}

export async function loadExtractor(finish?: (file: JavaFile) => void, keepsEveryUse = false): Promise<Extract> {
  const parse = await loadParser('java');
  return (path, text) => {
    const walk = startWalk(startFile(path, parse(text)), keepsEveryUse);
    const file: JavaFile = { ...walk, scope: new Scope(), classes: [], imported: new Map(), starred: [] };
    const members = membersOf(file.root);
    declareIn(file, file.root);
    fingerprintFile(file);
    declareFields(file, findFields(file));
    publish(file);
    bindTypes(file, members);
    for (const node of members) {
      if (node.type === 'import_declaration') readImport(file, node);
      else if (TYPE_KINDS[node.type]) readClass(file, node);
    }
    referToUnusedImports(file);
    file.facts.sites = findSites(file, SITE_SYNTAX);
    finish?.(file);
    return file.facts;
  };
}

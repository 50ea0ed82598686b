import type { Extract } from '../../model/language.js';
import { declareFields } from '../tree-sitter/fields.js';
import { startFile } from '../tree-sitter/file.js';
import { digestCode, fingerprintFile } from '../tree-sitter/fingerprints.js';
import { descend, type Node } from '../tree-sitter/node.js';
import { loadParser } from '../tree-sitter/parser.js';
import { findSites } from '../tree-sitter/sites.js';
import { addImport, named, refer, startWalk, within } from '../tree-sitter/walk.js';
import { declareIn, silenceDocstrings } from './declarations.js';
import { declaredNames, describeSymbols, exportNames } from './describe.js';
import { findFields } from './fields.js';
import type { PythonHooks } from './hooks.js';
import { importsOf, isPackageFile } from './imports.js';
import { OWN_PACKAGE } from './layout.js';
import { declareNestedHandlers } from './nested-handlers.js';
import { visit } from './references.js';
import { gatherBindings, type PythonFile } from './scopes.js';
import { SITE_SYNTAX } from './sites.js';
import { isMainGuard, isTypeCheckingBlock } from './syntax.js';

const DIRECTIVE = /^#!|^#.*\bcoding[:=]/;

/** A later `import *` hides an earlier one. */
function openStarImports(file: PythonFile): void {
  descend(file.root, (node) => {
    if (node.ofType('wildcard_import'))
      file.facts.openScopes.unshift(...importsOf(file, node).map(({ specifier }) => specifier));
    return !node.type.endsWith('_definition') && node.type !== 'expression_statement';
  });
  file.facts.starExports.push(...file.facts.openScopes);
}

/** An import that nothing uses still ties the file to the name. It may be there to pass the name on, or for its effects. */
function referToUnusedImports(file: PythonFile, listed: ReadonlySet<string>): void {
  for (const [scope, bindings] of file.scopes) {
    for (const [name, { origins, isUsed, typeOnly = false }] of bindings) {
      const passesOn = scope === file.root && (listed.has(name) || isPackageFile(file.path));
      for (const origin of origins) {
        if (origin.kind !== 'import' || (isUsed && !passesOn && !file.keepsEveryUse)) continue;
        const { node, value, specifier } = origin.imported;
        const isName = specifier.includes(':');
        const target = named(isName ? value : file.make('module', specifier));
        within(file, { typeOnly }, () => refer(file, passesOn && isName ? 'reexports' : 'names', target, node));
        if (!passesOn && !typeOnly && scope === file.root) file.load.token(specifier);
      }
    }
  }
}

/** The statements at the top that do something other than declare or import. */
function noteLoadEffects(file: PythonFile): void {
  descend(file.root, (node: Node) => {
    if (file.owners.has(node) || isMainGuard(node)) return false;
    if (!/^(expression|raise|assert)_statement$/.test(node.type)) return true;
    if (node.text.startsWith('__all__') || node.ofType('string') || isTypeCheckingBlock(node)) return false;
    file.facts.loadEffects.push(node.line);
    digestCode(file.load, node);
    return false;
  });
  file.facts.loadEffects.sort((a, b) => a - b);
}

export async function loadExtractor(hooks: readonly PythonHooks[], keepsEveryUse = false): Promise<Extract> {
  const parse = await loadParser('python');
  return (path, text) => {
    const walk = startWalk(startFile(path, parse(text)), keepsEveryUse);
    const file: PythonFile = {
      ...walk,
      hooks,
      eager: true,
      scopes: new Map(),
      attributes: new Map(),
      values: new Map(),
    };
    const { root, facts } = file;
    silenceDocstrings(root);
    declareIn(file, root);
    fingerprintFile(file, DIRECTIVE);
    declareNestedHandlers(file, DIRECTIVE);
    gatherBindings(file);
    declareFields(file, findFields(file));
    openStarImports(file);
    describeSymbols(file);
    const names = declaredNames(file);
    exportNames(file, names);
    visit(file, root);
    referToUnusedImports(file, names.listed);
    noteLoadEffects(file);
    addImport(file, OWN_PACKAGE, 'implied', root);
    for (const { finish } of hooks) finish?.(file);
    facts.sites = findSites(file, SITE_SYNTAX);
    facts.loadFingerprint = file.load.toString();
    return facts;
  };
}

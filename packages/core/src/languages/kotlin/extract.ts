import type { Expr } from '../../model/expr.js';
import { shortName } from '../../model/facts.js';
import type { Extract } from '../../model/language.js';
import { memberExpr } from '../expr-maker.js';
import { fieldKey } from '../jvm/names.js';
import { ACTUAL, classKey, keyOf, TEST_SOURCES } from '../jvm/resolve.js';
import { publishTestClasses } from '../jvm/test-classes.js';
import { declareFields } from '../tree-sitter/fields.js';
import { qualify, startFile } from '../tree-sitter/file.js';
import { fingerprintFile } from '../tree-sitter/fingerprints.js';
import { declareInlineHandlers } from '../tree-sitter/inline-handlers.js';
import type { Node } from '../tree-sitter/node.js';
import { Scope } from '../tree-sitter/scope.js';
import { findSites } from '../tree-sitter/sites.js';
import { named, refer, startWalk, within } from '../tree-sitter/walk.js';
import { bindTypes, readMember } from './classes.js';
import { declareIn, findFields } from './declarations.js';
import { findInlineHandlers } from './handlers.js';
import { facadeOf } from './java-view.js';
import { type KotlinFile, readImport, referToUnusedImports } from './names.js';
import { loadKotlinParser } from './parse.js';
import { memberExtensionKey } from './semantics.js';
import { SITE_SYNTAX } from './sites.js';
import { hasModifier, isClass, membersOf, plainName, typesAround } from './syntax.js';
import { classesIn } from './test-classes.js';

/** What `expect` declares has its code in each target's `actual` declaration, and so do its members. */
function referToActuals(file: KotlinFile, node: Node, home: string | undefined, top: string): void {
  const { make } = file;
  for (const { name } of file.facts.symbols.filter((symbol) => `${symbol.name}.`.startsWith(`${top}.`))) {
    const isField = file.symbols.get(name)?.isField;
    const target = name
      .split('.')
      .reduce(
        (holder, part, at, all) =>
          isField && at === all.length - 1
            ? memberExpr(make, make('instance', holder), fieldKey(part))
            : make('member', holder, part),
        make('module', ACTUAL + qualify(home, top)),
      );
    within(file, { from: name }, () => refer(file, 'references', named(target), node));
  }
}

function publish(file: KotlinFile, members: readonly Node[], home: string | undefined): void {
  const { facts, make } = file;
  const exports = new Map<string, Expr>();
  facts.openScopes.push(qualify(home, '*'));
  facts.provides.push([keyOf(qualify(home, '*')), '']);
  for (const node of members) {
    const name = file.owners.get(node)?.[0]?.name;
    if (name === undefined) continue;
    const value = make('symbol', name);
    if (!hasModifier(node, 'private')) exports.set(name, hasModifier(node, 'expect') ? make('expected', value) : value);
    else if (!isClass(node.type)) file.hidden.add(name);
    if (isClass(node.type)) facts.provides.push([classKey(name), '']);
    if (hasModifier(node, 'actual')) facts.provides.push([keyOf(ACTUAL + qualify(home, name)), '']);
    if (hasModifier(node, 'expect')) referToActuals(file, node, home, name);
  }
  const [facade, shape] = facadeOf(file) ?? [];
  if (facade && shape && !exports.has(facade)) exports.set(facade, make('internal', shape));
  for (const [name, value] of exports) {
    facts.exports.push([name, value]);
    facts.provides.push([keyOf(qualify(home, name)), '']);
  }
  for (const [node, [symbol]] of file.owners) {
    if (symbol?.kind === 'method' && typesAround(node).receiver)
      facts.provides.push([memberExtensionKey(shortName(symbol)), symbol.name]);
  }
  publishTestClasses(file, home, classesIn(file.root));
}

export async function loadExtractor(finish?: (file: KotlinFile) => void, keepsEveryUse = false): Promise<Extract> {
  const parse = await loadKotlinParser();
  return (path, text) => {
    const walk = startWalk(startFile(path, parse(text)), keepsEveryUse);
    const { root } = walk;
    const home = root.ofType('package_header')?.ofType('qualified_identifier')?.children.map(plainName);
    const roots = new Set(['java', 'javax', 'kotlin', ...(home?.slice(0, 1) ?? [])]);
    const file: KotlinFile = {
      ...walk,
      scope: new Scope(),
      receivers: [],
      heirs: [],
      imported: new Map(),
      starred: [],
      hidden: new Set(),
      roots,
    };
    const members = membersOf(root).filter(({ type }) => type !== 'package_header');
    declareIn(file, root);
    fingerprintFile(file);
    if (!TEST_SOURCES.test(path)) declareInlineHandlers(file, findInlineHandlers(root));
    declareFields(file, findFields(file));
    publish(file, members, home?.join('.'));
    bindTypes(file, members);
    for (const node of members) if (node.type === 'import_declaration') readImport(file, node);
    for (const node of members) if (node.type !== 'import_declaration') readMember(file, node);
    referToUnusedImports(file);
    file.facts.sites = findSites(file, SITE_SYNTAX);
    finish?.(file);
    return file.facts;
  };
}

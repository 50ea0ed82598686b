import { UNKNOWN } from '../../model/expr.js';
import type { SymbolFact } from '../../model/facts.js';
import type { Extract } from '../../model/language.js';
import type { SourceFile } from '../tree-sitter/file.js';
import { loadParser } from '../tree-sitter/parser.js';
import { Scope } from '../tree-sitter/scope.js';
import { findSites } from '../tree-sitter/sites.js';
import { startWalk } from '../tree-sitter/walk.js';
import { readClass } from './classes.js';
import { visit } from './code.js';
import { declareFile } from './declarations.js';
import type { CSharpFile } from './names.js';
import { publish, readUsings, topNodesOf } from './namespaces.js';
import { SITE_SYNTAX } from './sites.js';
import { bindLocalFunctions } from './statements.js';
import { declaresType } from './syntax.js';
import { publishTestClasses } from './test-classes.js';

function declaredTwice({ owners }: SourceFile): Set<SymbolFact> {
  const types = [...owners].flatMap(([node, symbols]) => (declaresType(node.type) ? symbols : []));
  return new Set(types.filter((symbol, at) => types.indexOf(symbol) !== at));
}

const CODE_BEHIND = /\.(razor|cshtml|xaml|axaml|aspx|ascx)\.cs$/i;

export async function loadExtractor(finish?: (file: CSharpFile) => void, keepsEveryUse = false): Promise<Extract> {
  const parse = await loadParser('c-sharp');
  return (path, text) => {
    const walk = startWalk(declareFile(parse, path, text), keepsEveryUse);
    const twice = declaredTwice(walk);
    const file: CSharpFile = {
      ...walk,
      scope: new Scope(),
      classes: [],
      statics: [],
      aliases: new Map(),
      twice,
      returns: UNKNOWN,
    };
    const top = topNodesOf(file.root);
    const nodes = top.map(({ node }) => node);
    readUsings(file, top);
    publish(file, top);
    publishTestClasses(file, top);
    // The variables of top-level statements are not in scope in any type.
    for (const node of nodes) if (declaresType(node.type)) readClass(file, node);
    bindLocalFunctions(file, nodes);
    for (const node of nodes) if (!declaresType(node.type) && node.type !== 'using_directive') visit(file, node);
    const reason = 'stands behind markup, whose code is not in the graph and may use any of it';
    if (CODE_BEHIND.test(path)) file.facts.unknowns.push({ code: 'no_graph', line: 1, reason, scope: 'users' });
    file.facts.sites = findSites(file, SITE_SYNTAX);
    finish?.(file);
    return file.facts;
  };
}

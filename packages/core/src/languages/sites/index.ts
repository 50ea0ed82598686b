// A file's calls, decorators and definitions, for any language that describes its syntax.

import { type CallFact, type CodeSites, type Term, UNKNOWN_TERM } from '../../model/sites.js';
import { pushTo } from '../../support/collections.js';
import { type Outline, outlineOf, type Site } from './scopes.js';
import type { Syntax } from './syntax.js';
import { eitherTerm, type TermMaker, termMaker } from './terms.js';

function definitionsOf<Node>(
  syntax: Syntax<Node>,
  outline: Outline<Node>,
  terms: TermMaker<Node>,
): Map<string, Term[]> {
  const values = new Map<string, Term[]>();
  const add = (name: string, term: Term): void => {
    if (term !== UNKNOWN_TERM) pushTo(values, name, term);
  };
  for (const [node, inside] of outline.functions)
    if (!inside.id.includes('~')) add(inside.id, terms.ofNode(node, inside));
  const isFunction = new Set(values.keys());
  for (const scope of [outline.file, ...outline.classes]) {
    for (const [name, bindings] of scope.kind === 'class' && !scope.id ? [] : scope.bindings) {
      const qualified = scope.id ? `${scope.id}.${name}` : name;
      if (!isFunction.has(qualified)) add(qualified, terms.reaching(bindings, Number.POSITIVE_INFINITY));
    }
  }
  for (const [symbol, binding] of outline.owned) if (!isFunction.has(symbol)) add(symbol, terms.ofBinding(binding));
  for (const field of outline.fields) {
    const holder =
      field.holder && syntax.shapeOf(field.holder).kind !== 'this'
        ? terms.ofNode(field.holder, field.scope)
        : undefined;
    const className = holder ? (holder[0] === 'this' ? holder[1] : undefined) : field.scope.className;
    if (className && !field.adds) add(`${className}.${field.name}`, terms.ofBinding(field));
  }
  return values;
}

/** `topSymbol` owns the code at the top of the file. `isWanted` may leave out calls that no framework could be behind. */
export function sitesOf<Node>(
  syntax: Syntax<Node>,
  root: Node,
  { topSymbol = '', isWanted }: { topSymbol?: string; isWanted?(site: Site<Node>): boolean } = {},
): CodeSites {
  const outline = outlineOf(syntax, root, topSymbol);
  const terms = termMaker(syntax, outline);
  const sites: CodeSites = { calls: [], decorators: [], definitions: [] };
  const decorators = new Map<string, Term[]>();
  for (const site of outline.sites.values()) {
    const { role, from, name } = site;
    if (role.kind === 'call' && isWanted?.(site) === false) continue;
    const term = terms.ofSite(site);
    if (term[0] !== 'call') continue;
    const fact: CallFact = { from, line: syntax.lineOf(role.at), name, term };
    if (role.kind === 'call') sites.calls.push(syntax.hasImplicitReceivers ? { ...fact, on: site.scope.id } : fact);
    else {
      sites.decorators.push({ ...fact, on: role.on });
      if (role.on === undefined) pushTo(decorators, `@${from}`, term);
    }
  }
  for (const [name, values] of definitionsOf(syntax, outline, terms))
    sites.definitions.push([name, eitherTerm(values)]);
  for (const [name, list] of decorators) sites.definitions.push([name, ['list', ...list]]);
  return sites;
}

// From expressions to terms.

import { type Expr, UNKNOWN } from '../../model/expr.js';
import { ABSENT_TERM, type Term, UNKNOWN_TERM } from '../../model/sites.js';
import type { Binding, Outline, Scope, Site } from './scopes.js';
import type { Shape, Syntax } from './syntax.js';

/** No path or name is this long, and a list of this many is data. */
const MAX_TEXT_LENGTH = 300;
const MAX_PARTS = 500;
const MAX_OPTIONS = 8;
const MAX_DEPTH = 80;
const NO_KEYWORDS: Term = ['object'];

export interface TermMaker<Node> {
  ofNode(node: Node | undefined, scope: Scope<Node>): Term;
  ofSite(site: Site<Node>): Term;
  ofBinding(binding: Binding<Node>): Term;
  /** What a name holds at a position, given all that is bound to it. */
  reaching(bindings: readonly Binding<Node>[], position: number): Term;
}

export function eitherTerm(options: readonly Term[]): Term {
  const distinct = [...new Set(options)];
  if (distinct.length > MAX_OPTIONS) return UNKNOWN_TERM;
  return distinct.length > 1 ? ['either', ...distinct] : (distinct[0] ?? UNKNOWN_TERM);
}

export function termMaker<Node>(syntax: Syntax<Node>, outline: Outline<Node>): TermMaker<Node> {
  const made = new Map<unknown, Term>();
  const texts = new Map<string, Term>();
  let depth = 0;
  /** A value that is defined by way of itself is unknown there. */
  const once = (key: unknown, make: () => Term): Term => {
    const known = made.get(key);
    if (known || depth > MAX_DEPTH) return known ?? UNKNOWN_TERM;
    made.set(key, UNKNOWN_TERM);
    depth++;
    const term = make();
    depth--;
    made.set(key, term);
    return term;
  };
  const text = (value: string): Term => {
    if (value.length > MAX_TEXT_LENGTH) return UNKNOWN_TERM;
    let term = texts.get(value);
    if (!term) {
      term = ['text', value];
      texts.set(value, term);
    }
    return term;
  };

  const ofBinding = (binding: Binding<Node>): Term =>
    once(binding, () => {
      const { parameter, scope, path = [] } = binding;
      const fallback = parameter?.fallback ? ofNode(parameter.fallback, scope) : ABSENT_TERM;
      const name = path.length > 0 ? '' : binding.name;
      let term: Term = parameter
        ? [
            'parameter',
            scope.id,
            String(parameter.position),
            name,
            parameter.type?.() ?? UNKNOWN,
            path.length > 0 ? ABSENT_TERM : fallback,
          ]
        : ofNode(binding.value, scope);
      for (const step of path) term = step === undefined ? ['element', term] : ['member', term, step, UNKNOWN];
      if (path.length > 0 && fallback !== ABSENT_TERM) term = ['first', term, fallback];
      return binding.isItem ? ['list', term] : term;
    });

  const reaching = (bindings: readonly Binding<Node>[], position: number): Term => {
    const only = bindings.length === 1 ? bindings[0] : undefined;
    if (only && !only.adds) return ofBinding(only);
    const before = bindings.filter(({ since }) => since <= position);
    const earlier = before.length > 0 ? before : bindings;
    const isCertain = ({ block: [start, end], adds }: Binding<Node>): boolean =>
      !adds && start <= position && position <= end;
    const live = earlier.slice(Math.max(0, earlier.findLastIndex(isCertain)));
    const base = eitherTerm(live.filter(({ adds }) => !adds).map(ofBinding));
    const added = live.filter(({ adds }) => adds).map(ofBinding);
    return added.length > 0 ? ['join', base, ...added.slice(0, MAX_PARTS)] : base;
  };

  const thisIn = ({ className }: Scope<Node>): Term =>
    className ? once(`this ${className}`, () => ['this', className]) : UNKNOWN_TERM;

  const ofName = ({ name, at, isOuter }: Shape<Node> & { kind: 'name' }, inner: Scope<Node>, hint: Expr): Term => {
    const position = syntax.startOf(at);
    const expr = (): Expr => {
      const own = syntax.exprOf(at);
      return own === UNKNOWN ? hint : own;
    };
    const isVisible = ({ block, isAssignment }: Binding<Node>): boolean =>
      !isAssignment && (!syntax.hasBlockScope || (block[0] <= position && position <= block[1]));
    for (let scope: Scope<Node> | undefined = isOuter ? undefined : inner; scope; scope = scope.outer) {
      if (scope.self === name) return thisIn(scope);
      const bindings = scope.bindings.get(name);
      if (!bindings?.some(isVisible)) continue;
      if (scope.kind === 'class') {
        if (syntax.hasFieldsInScope) return ['member', thisIn(scope), name, expr()];
        if (scope !== inner) continue;
      }
      // The top of a file is read in order, but a function sees what it has come to in the end.
      const isSymbol =
        scope.kind === 'file' &&
        (inner !== scope || bindings.length === 1) &&
        /^(symbol|member|module|first)$/.test(expr()[0]);
      if (isSymbol) break;
      return reaching(bindings, scope === inner || scope.kind === 'function' ? position : Number.POSITIVE_INFINITY);
    }
    const target = expr();
    return target === UNKNOWN ? ['name', name, target] : once(target, () => ['name', name, target]);
  };

  const ofParts = (parts: readonly (Node | string | undefined)[], scope: Scope<Node>): Term[] =>
    parts.slice(0, MAX_PARTS).map((part) => (typeof part === 'string' ? text(part) : ofNode(part, scope)));

  function ofEntries(entries: readonly [string, Node][], scope: Scope<Node>): Term {
    if (entries.length === 0) return NO_KEYWORDS;
    const term: ['object', ...(string | Term)[]] = ['object'];
    for (const entry of entries.slice(0, MAX_PARTS)) term.push(entry[0], ofNode(entry[1], scope));
    return term;
  }

  function ofList(parts: readonly (Node | string | undefined)[], scope: Scope<Node>): Term {
    const isSpread = (part: Node | string | undefined): boolean =>
      typeof part === 'object' && syntax.shapeOf(part as Node).kind === 'spread';
    const terms = ofParts(parts, scope);
    if (!parts.some(isSpread)) return ['list', ...terms];
    return ['join', ...terms.map((term, at): Term => (isSpread(parts[at]) ? term : ['list', term]))];
  }

  /** `hint` is what the linker's name for an outer member says of this part of it. */
  function ofShape(shape: Shape<Node>, node: Node, scope: Scope<Node>, hint: Expr): Term {
    switch (shape.kind) {
      case 'text':
        return text(shape.value);
      case 'join':
      case 'either':
      case 'first':
        return [shape.kind, ...ofParts(shape.parts, scope)];
      case 'list':
        return ofList(shape.parts, scope);
      case 'object':
        return ofEntries(shape.entries, scope);
      case 'spread':
        return ofNode(shape.of, scope);
      case 'element':
        return ['element', ofNode(shape.of, scope)];
      case 'same':
        return ofShape(syntax.shapeOf(shape.as), shape.as, scope, hint);
      case 'name':
        return ofName(shape, scope, hint);
      case 'member': {
        const expr = hint === UNKNOWN ? syntax.exprOf(shape.at) : hint;
        const holder = ofShape(
          syntax.shapeOf(shape.holder),
          shape.holder,
          scope,
          expr[0] === 'member' && expr[2] === shape.name ? expr[1] : UNKNOWN,
        );
        return ['member', holder, shape.name, expr];
      }
      case 'this':
        return thisIn(scope);
      case 'call': {
        const site = outline.sites.get(node);
        return site ? ofSite(site) : UNKNOWN_TERM;
      }
      case 'function': {
        const inside = outline.functions.get(node);
        if (!inside) return UNKNOWN_TERM;
        return once(inside, () => [
          'function',
          inside.id,
          eitherTerm(inside.returns.map((value) => ofNode(value, inside))),
        ]);
      }
      default:
        return shape.kind === 'absent' ? ABSENT_TERM : UNKNOWN_TERM;
    }
  }

  function ofNode(node: Node | undefined, scope: Scope<Node>): Term {
    if (!node || depth > MAX_DEPTH) return UNKNOWN_TERM;
    depth++;
    const term = ofShape(syntax.shapeOf(node), node, scope, UNKNOWN);
    depth--;
    return term;
  }

  function ofSite(site: Site<Node>): Term {
    const { node, id, scope, role } = site;
    return once(site, () => [
      'call',
      id,
      ofShape(role.callee, node, scope, UNKNOWN),
      ofEntries(role.keywords ?? [], scope),
      ...ofParts(role.args, scope),
    ]);
  }

  return { ofNode, ofSite, ofBinding, reaching };
}

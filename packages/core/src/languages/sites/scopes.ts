// One pass over a file that finds its calls, and what each function binds and returns.

import { pushTo } from '../../support/collections.js';
import type { Role, Syntax, WrittenBinding, WrittenParameter } from './syntax.js';

export interface Binding<Node> extends WrittenBinding<Node> {
  /** It holds from here on. */
  since: number;
  /** The stretch of text in which it surely has happened. */
  block: readonly [start: number, end: number];
  /** The scope that its value stands in. */
  scope: Scope<Node>;
  parameter?: WrittenParameter<Node>;
  /** It is one more item for a list, as in `routes.push(route)`. */
  isItem?: boolean;
}

export interface Scope<Node> {
  kind: 'file' | 'class' | 'function';
  /** A function's id or a class's name. */
  id: string;
  outer?: Scope<Node>;
  /** The class whose instance `this` is here. */
  className?: string;
  self?: string;
  bindings: Map<string, Binding<Node>[]>;
  returns: Node[];
}

export interface Site<Node> {
  node: Node;
  role: Role<Node> & { kind: 'call' | 'decorator' };
  scope: Scope<Node>;
  from: string;
  name: string;
  id: string;
}

export interface Outline<Node> {
  file: Scope<Node>;
  sites: Map<Node, Site<Node>>;
  /** The scope inside each function. */
  functions: Map<Node, Scope<Node>>;
  classes: Scope<Node>[];
  /** `this.name = value`, and the like. */
  fields: Binding<Node>[];
  /** The values of the symbols that no name is bound to, such as a default export. */
  owned: [symbol: string, binding: Binding<Node>][];
}

const ADDS_TO_LIST = /^(append|push|extend|insert)$/;

export function outlineOf<Node>(syntax: Syntax<Node>, root: Node, topSymbol: string): Outline<Node> {
  const file: Scope<Node> = { kind: 'file', id: '', bindings: new Map(), returns: [] };
  const outline: Outline<Node> = { file, sites: new Map(), functions: new Map(), classes: [], fields: [], owned: [] };
  const counts = new Map<string, number>();
  const numbered = (key: string): string => {
    const count = counts.get(key) ?? 0;
    counts.set(key, count + 1);
    return `${key}~${count}`;
  };
  let scope = file;
  let block: Binding<Node>['block'] = [0, Number.POSITIVE_INFINITY];
  let from = topSymbol;
  /** The symbol that has just begun, whose function or class comes next. */
  let opening: ReturnType<Syntax<Node>['ownerOf']>;

  const bind = (
    written: WrittenBinding<Node>,
    since: number,
    parameter?: WrittenParameter<Node>,
    isItem?: boolean,
  ): void => {
    const { name, value, path, adds, holder, isAssignment } = written;
    // Spelled out, all have one shape, which V8 reads far faster than the many that spreading gives.
    const binding = { name, value, path, adds, holder, isAssignment, since, block, scope, parameter, isItem };
    let home = scope;
    if (written.isAssignment) while (home.outer && !home.bindings.has(written.name)) home = home.outer;
    if (written.holder) outline.fields.push(binding);
    else if (written.name === '') outline.owned.push([from, binding]);
    else pushTo(home.bindings, written.name, binding);
  };

  const noteCall = (node: Node, role: Site<Node>['role']): void => {
    const { callee, args } = role;
    const name = 'name' in callee ? callee.name : '';
    outline.sites.set(node, { node, role, scope, from, name, id: numbered(`${from} ${name}`) });
    const list = callee.kind === 'member' && ADDS_TO_LIST.test(name) ? syntax.shapeOf(callee.holder) : undefined;
    if (list?.kind !== 'name') return;
    const written = { name: list.name, value: args.at(-1), adds: true, isAssignment: true };
    bind(written, syntax.endOf(node), undefined, name !== 'extend');
  };

  const enterFunction = (node: Node, role: Role<Node> & { kind: 'function' }): void => {
    const symbol = opening?.kind === 'function' || opening?.kind === 'method' ? opening : undefined;
    const id = symbol?.name ?? `${numbered(from)}${role.isArgument ? '^' : ''}`;
    if (role.name && scope.kind === 'function') bind({ name: role.name, value: node }, 0);
    const isMethod = symbol?.kind === 'method' && (scope.kind === 'class' || role.self !== undefined);
    const className = isMethod ? symbol.parent : scope.className;
    const returns = role.result ? [role.result] : [];
    scope = { kind: 'function', id, outer: scope, className, self: role.self, bindings: new Map(), returns };
    outline.functions.set(node, scope);
    block = [syntax.startOf(node), syntax.endOf(node)];
    for (const parameter of role.parameters) {
      bind({ name: parameter.name, path: parameter.path }, 0, parameter);
      if (parameter.isField) outline.fields.push({ name: parameter.name, since: 0, block, scope, parameter });
    }
    opening = undefined;
  };

  const visit = (node: Node): void => {
    const owner = syntax.ownerOf(node);
    const role = syntax.roleOf(node);
    if (!owner && !role) {
      syntax.forEachChild(node, visit);
      return;
    }
    // Not by destructuring, which is slow until V8 has optimised this.
    const outerScope = scope;
    const outerBlock = block;
    const outerFrom = from;
    const outerOpening = opening;
    if (owner) {
      from = owner.name;
      opening = owner;
    }
    if (role?.kind === 'call' || role?.kind === 'decorator') {
      noteCall(node, role);
      opening = undefined;
    } else if (role?.kind === 'function') enterFunction(node, role);
    else if (role?.kind === 'block') block = [syntax.startOf(node), syntax.endOf(node)];
    else if (role?.kind === 'return') scope.returns.push(role.value);
    else if (role?.kind === 'bind') {
      for (const written of role.bindings) bind(written, syntax.endOf(written.value ?? node));
    } else if (role?.kind === 'class') {
      const id = opening?.name ?? '';
      scope = { kind: 'class', id, outer: scope, className: id || undefined, bindings: new Map(), returns: [] };
      outline.classes.push(scope);
      opening = undefined;
    }
    syntax.forEachChild(node, visit);
    scope = outerScope;
    block = outerBlock;
    from = outerFrom;
    opening = outerOpening;
  };
  visit(root);
  return outline;
}

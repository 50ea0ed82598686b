// A file's calls, decorators and assignments, with their arguments.

import type { Argument, AssignmentFact, CallFact, CodeSites } from '../../../model/sites.js';
import { once } from '../../../support/lazy.js';
import type { Ts } from '../compiler.js';
import { Kind, ts } from '../compiler.js';
import type { FileContext } from './context.js';
import { memberAccess, nameText, uncast } from './syntax.js';
import { heldValue, valueOfNode } from './values.js';

function entriesOf(file: FileContext, { properties }: Ts.ObjectLiteralExpression, from: string): Map<string, Argument> {
  const entries = new Map<string, Argument>();
  for (const property of properties) {
    const name = nameText(property.name);
    const value = ts.isPropertyAssignment(property) ? property.initializer : property;
    if (name !== undefined)
      entries.set(name, argumentOf(file, ts.isShorthandPropertyAssignment(value) ? value.name : value, from));
  }
  return entries;
}

function argumentOf(file: FileContext, written: Ts.Node, from: string): Argument {
  const node = uncast(written);
  if (ts.isStringLiteralLike(node)) return { kind: 'string', value: node.text };
  if (ts.isNumericLiteral(node)) return { kind: 'number', value: Number(node.text) };
  if (node.kind === Kind.TrueKeyword || node.kind === Kind.FalseKeyword)
    return { kind: 'boolean', value: node.kind === Kind.TrueKeyword };
  if (ts.isTemplateExpression(node))
    return { kind: 'template', parts: [node.head.text, ...node.templateSpans.map(({ literal }) => literal.text)] };
  if (ts.isArrayLiteralExpression(node))
    return { kind: 'list', items: node.elements.map((item) => argumentOf(file, item, from)) };
  if (ts.isObjectLiteralExpression(node)) return { kind: 'object', entries: entriesOf(file, node, from) };
  const value = ts.isMethodDeclaration(node) ? heldValue(file, node) : valueOfNode(file, node);
  const call = ts.isCallExpression(node) || ts.isNewExpression(node) ? callOf(file, node, from) : undefined;
  return { kind: 'code', text: node.getText(file.source), value, call };
}

/** `node` is a call, or the bare name of a decorator. */
function callOf(file: FileContext, node: Ts.Node, from: string): CallFact {
  const isCall = ts.isCallExpression(node) || ts.isNewExpression(node);
  const callee = uncast(isCall ? node.expression : node);
  const access = memberAccess(callee);
  return {
    from,
    line: file.lineOf(access?.at ?? node),
    name: access?.name ?? nameText(callee) ?? '',
    receiver: access?.receiver.getText(file.source) ?? '',
    callee: valueOfNode(file, callee),
    args: isCall ? (node.arguments ?? []).map((argument) => argumentOf(file, argument, from)) : [],
    keywords: new Map(),
  };
}

function assignmentOf(file: FileContext, node: Ts.Node, from: string): AssignmentFact[] {
  const isDeclared = (ts.isVariableDeclaration(node) || ts.isPropertyDeclaration(node)) && file.declared.has(node);
  if (!(isDeclared || ts.isEnumMember(node)) || !node.initializer) return [];
  const name = ts.isEnumMember(node) ? `${from}.${nameText(node.name)}` : from;
  return [{ from, line: file.lineOf(node), name, value: argumentOf(file, node.initializer, from) }];
}

type Placed = [node: Ts.Node, from: string];

/** One pass finds the nodes for all three lists. */
function findSites(file: FileContext, topSymbol: string): Record<keyof CodeSites, Placed[]> {
  const found: Record<keyof CodeSites, Placed[]> = { calls: [], decorators: [], assignments: [] };
  let from = topSymbol;
  const visit = (node: Ts.Node): void => {
    const { kind } = node;
    if (kind <= Kind.LastToken || (kind >= Kind.FirstTypeNode && kind <= Kind.LastTypeNode)) return;
    const outer = from;
    from = file.owners.get(node)?.name ?? outer;
    if (kind === Kind.CallExpression || kind === Kind.NewExpression) {
      if (node.parent.kind !== Kind.Decorator) found.calls.push([node, from]);
    } else if (kind === Kind.Decorator) found.decorators.push([(node as Ts.Decorator).expression, from]);
    else if (kind === Kind.VariableDeclaration || kind === Kind.PropertyDeclaration || kind === Kind.EnumMember)
      found.assignments.push([node, from]);
    ts.forEachChild(node, visit);
    from = outer;
  };
  visit(file.source);
  return found;
}

/** `topSymbol` owns the code at the top of the file, as a component's default export does. */
export function sitesOf(file: FileContext, topSymbol: string): CodeSites {
  const found = once(() => findSites(file, topSymbol));
  return {
    calls: once(() => found().calls.map(([node, from]) => callOf(file, node, from))),
    decorators: once(() => found().decorators.map(([node, from]) => callOf(file, node, from))),
    assignments: once(() => found().assignments.flatMap(([node, from]) => assignmentOf(file, node, from))),
  };
}

// A file's calls, decorators and assignments, with their arguments.

import type { Argument, AssignmentFact, CallFact, CodeSites } from '../../../model/sites.js';
import { once } from '../../../support/lazy.js';
import type { Ts } from '../compiler.js';
import { Kind, ts } from '../compiler.js';
import type { FileContext } from './context.js';
import { memberAccess, nameText, uncast } from './syntax.js';
import { valueOfNode } from './values.js';

function entriesOf(file: FileContext, { properties }: Ts.ObjectLiteralExpression): Map<string, Argument> {
  const entries = new Map<string, Argument>();
  for (const property of properties) {
    const name = nameText(property.name);
    const value = ts.isPropertyAssignment(property) ? property.initializer : property;
    if (name !== undefined)
      entries.set(name, argumentOf(file, ts.isShorthandPropertyAssignment(value) ? value.name : value));
  }
  return entries;
}

function argumentOf(file: FileContext, written: Ts.Node): Argument {
  const node = uncast(written);
  if (ts.isStringLiteralLike(node)) return { kind: 'string', value: node.text };
  if (ts.isNumericLiteral(node)) return { kind: 'number', value: Number(node.text) };
  if (node.kind === Kind.TrueKeyword || node.kind === Kind.FalseKeyword)
    return { kind: 'boolean', value: node.kind === Kind.TrueKeyword };
  if (ts.isTemplateExpression(node))
    return { kind: 'template', parts: [node.head.text, ...node.templateSpans.map(({ literal }) => literal.text)] };
  if (ts.isArrayLiteralExpression(node))
    return { kind: 'list', items: node.elements.map((item) => argumentOf(file, item)) };
  if (ts.isObjectLiteralExpression(node)) return { kind: 'object', entries: entriesOf(file, node) };
  return { kind: 'code', text: node.getText(file.source), value: valueOfNode(file, node) };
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
    args: isCall ? (node.arguments ?? []).map((argument) => argumentOf(file, argument)) : [],
    keywords: new Map(),
  };
}

function assignmentOf(file: FileContext, node: Ts.Node, from: string): AssignmentFact[] {
  const isDeclared = (ts.isVariableDeclaration(node) || ts.isPropertyDeclaration(node)) && file.declared.has(node);
  if (!(isDeclared || ts.isEnumMember(node)) || !node.initializer) return [];
  const name = ts.isEnumMember(node) ? `${from}.${nameText(node.name)}` : from;
  return [{ from, line: file.lineOf(node), name, value: argumentOf(file, node.initializer) }];
}

/** `topSymbol` owns the code at the top of the file, as a component's default export does. */
export function sitesOf(file: FileContext, topSymbol: string): CodeSites {
  const collect = <Site>(read: (node: Ts.Node, from: string) => Site[]): (() => Site[]) =>
    once(() => {
      const sites: Site[] = [];
      const visit = (node: Ts.Node, outer: string): void => {
        const from = file.owners.get(node)?.name ?? outer;
        sites.push(...read(node, from));
        ts.forEachChild(node, (child) => visit(child, from));
      };
      visit(file.source, topSymbol);
      return sites;
    });
  const isCall = (node: Ts.Node): boolean =>
    (ts.isCallExpression(node) || ts.isNewExpression(node)) && !ts.isDecorator(node.parent);
  return {
    calls: collect((node, from) => (isCall(node) ? [callOf(file, node, from)] : [])),
    decorators: collect((node, from) => (ts.isDecorator(node) ? [callOf(file, node.expression, from)] : [])),
    assignments: collect((node, from) => assignmentOf(file, node, from)),
  };
}

// A file's calls, decorators and assignments, with their arguments. Each language says which nodes those are.

import type { Expr } from '../../model/expr.js';
import { UNKNOWN } from '../../model/expr.js';
import type { Argument, AssignmentFact, CallFact, CodeSites } from '../../model/sites.js';
import { once } from '../../support/lazy.js';
import { HOLE } from '../sql/tokens.js';
import type { SourceFile } from './file.js';
import { qualify } from './file.js';
import type { Node } from './node.js';
import type { TextOf } from './strings.js';

/** A call or a decorator as it is written. */
export interface WrittenCall {
  /** The node of the callee's last name. */
  name: Node;
  receiver?: Node;
  args: readonly Node[];
}

export interface SiteSyntax {
  callAt(node: Node): WrittenCall | undefined;
  decoratorAt?(node: Node): WrittenCall | undefined;
  /** The name and the value that a node assigns, if it declares a constant or a field. */
  assignmentAt(node: Node): [name?: Node, value?: Node] | undefined;
  /** The key and the value of a named argument, or of an entry in a dictionary. */
  pairAt(node: Node): [key?: Node, value?: Node] | undefined;
  /** The items of a list, or the pairs of a dictionary or a struct. */
  itemsAt(node: Node): readonly Node[] | undefined;
  /** The types of the nodes that are functions without a name. */
  functions: RegExp;
  /** What a node that only wraps another holds, as `&x` does. */
  inner?(node: Node): Node | undefined;
  textOf: TextOf;
}

function entriesOf(syntax: SiteSyntax, nodes: readonly Node[], from: string): Map<string, Argument> {
  const entries = new Map<string, Argument>();
  for (const node of nodes) {
    const [key, value] = syntax.pairAt(node) ?? [];
    if (key && value) entries.set(syntax.textOf(key) ?? key.text, argumentOf(syntax, value, from));
  }
  return entries;
}

const INLINE_FUNCTION: Expr = ['function', UNKNOWN];

function argumentOf(syntax: SiteSyntax, written: Node, from: string): Argument {
  const node = syntax.inner?.(written) ?? written;
  const parts = syntax.textOf(node)?.split(HOLE);
  if (parts) return parts.length > 1 ? { kind: 'template', parts } : { kind: 'string', value: parts.join('') };
  const items = syntax.itemsAt(node);
  if (items?.some(syntax.pairAt)) return { kind: 'object', entries: entriesOf(syntax, items, from) };
  if (items) return { kind: 'list', items: items.map((item) => argumentOf(syntax, item, from)) };
  const { text } = node;
  if (/^([Tt]rue|[Ff]alse)$/.test(text)) return { kind: 'boolean', value: /^t/i.test(text) };
  if (/^-?\d[\d_]*(\.\d+)?$/.test(text)) return { kind: 'number', value: Number(text.replaceAll('_', '')) };
  if (syntax.functions.test(node.type)) return { kind: 'code', text, value: INLINE_FUNCTION };
  const [call] = callOf(syntax, node, from, syntax.callAt(node));
  return { kind: 'code', text, value: call ? ['result', call.callee] : (node.refersTo ?? UNKNOWN), call };
}

/** The walk notes a callee on its last name or on a node around that, at most the call itself. */
function calleeOf(call: Node, name: Node): Expr {
  for (let node: Node | undefined = name; node && node !== call.parent; node = node.parent)
    if (node.refersTo) return node.refersTo;
  return UNKNOWN;
}

function callOf(syntax: SiteSyntax, node: Node, from: string, call: WrittenCall | undefined): CallFact[] {
  if (!call) return [];
  const { name, receiver, args } = call;
  const positional = args.filter((argument) => !syntax.pairAt(argument));
  return [
    {
      from,
      line: name.line,
      name: name.text,
      receiver: receiver?.text ?? '',
      callee: calleeOf(node, name),
      args: positional.map((argument) => argumentOf(syntax, argument, from)),
      keywords: entriesOf(syntax, args, from),
    },
  ];
}

function assignmentOf({ symbols }: SourceFile, syntax: SiteSyntax, node: Node, from: string): AssignmentFact[] {
  const [name, value] = syntax.assignmentAt(node) ?? [];
  const kind = symbols.get(from)?.kind;
  if (!name || !value || !kind || kind === 'function' || kind === 'method') return [];
  // A field that is no symbol of its own belongs to its class.
  const qualified = kind === 'variable' || kind === 'property' ? from : qualify(from, name.text);
  return [{ from, line: name.line, name: qualified, value: argumentOf(syntax, value, from) }];
}

export function sitesOf(file: SourceFile, syntax: SiteSyntax): CodeSites {
  const collect = <Site>(read: (node: Node, from: string) => Site[]): (() => Site[]) =>
    once(() => {
      const sites: Site[] = [];
      const visit = (node: Node, outer: string): void => {
        const from = file.owners.get(node)?.[0]?.name ?? outer;
        sites.push(...read(node, from));
        for (const child of node.children) visit(child, from);
      };
      visit(file.root, '');
      return sites;
    });
  return {
    calls: collect((node, from) => callOf(syntax, node, from, syntax.callAt(node))),
    decorators: collect((node, from) => callOf(syntax, node, from, syntax.decoratorAt?.(node))),
    assignments: collect((node, from) => assignmentOf(file, syntax, node, from)),
  };
}

// Finds the function literals that are given to a router, by the look of the call and their signature.
import type { InlineHandler } from '../tree-sitter/inline-handlers.js';
import { descend, type Node } from '../tree-sitter/node.js';
import { textOf } from './code.js';
import { methodOf } from './sites.js';

const VERB = /^(get|post|put|patch|delete|head|options|connect|trace|any)$/i;
const TAKES_A_ROUTE = /^(Handle|HandleFunc|Method|MethodFunc|Add)$/;
const SERVES = /\bResponseWriter\b|\b(gin|echo)\.Context\b/;

const written = (node: Node | undefined): string => (node ? (textOf(node) ?? methodOf(node) ?? node.text) : '');

/** The literal itself, or the one that wrappers are put around. */
function literalIn(node: Node | undefined): Node | undefined {
  if (node?.type === 'func_literal') return SERVES.test(node.get('parameters')?.text ?? '') ? node : undefined;
  return node?.type === 'call_expression' ? literalIn(node.get('arguments')?.children.at(-1)) : undefined;
}

/** As in gorilla's `HandleFunc(…).Methods("GET")`. */
function chainedMethod({ parent }: Node): string {
  const methods = parent?.get('field')?.text === 'Methods' ? parent.parent?.get('arguments')?.children : undefined;
  return methods?.map(written).join(',') || 'ANY';
}

function handlerOf(call: Node): InlineHandler | undefined {
  const name = call.get('function')?.get('field')?.text ?? '';
  if (!VERB.test(name) && !TAKES_A_ROUTE.test(name)) return undefined;
  const args = call.get('arguments')?.children ?? [];
  const hasMethod = !VERB.test(name) && args.length > 2;
  const [path, ...rest] = hasMethod ? args.slice(1) : args;
  // Echo has its middleware after the handler, and Gin before it.
  const first = literalIn(rest[0]);
  const node = first?.get('parameters')?.text.includes('echo.') ? first : literalIn(rest.at(-1));
  if (!node) return undefined;
  const pattern = written(path) || '/';
  if (/^[A-Z]+\s+\S*\//.test(pattern)) return { node, route: pattern };
  const method = VERB.test(name) ? name.toUpperCase() : hasMethod ? written(args[0]) : chainedMethod(call);
  return { node, route: `${method} ${pattern}` };
}

export function findInlineHandlers(root: Node): InlineHandler[] {
  const handlers: InlineHandler[] = [];
  if (!SERVES.test(root.source.text)) return handlers;
  descend(root, (node) => {
    const handler = node.type === 'call_expression' ? handlerOf(node) : undefined;
    if (handler) handlers.push(handler);
  });
  return handlers;
}

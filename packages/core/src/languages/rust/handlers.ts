// Finds the closures in `.route("/users", get(|| …))` and `.route("/users", web::get().to(|| …))`.
import type { InlineHandler } from '../tree-sitter/inline-handlers.js';
import { descend, type Node } from '../tree-sitter/node.js';
import { textOf } from './code.js';

const VERB = /^(get|post|put|patch|delete|head|options|trace|any)$/;

function nameOf(call: Node | undefined): string {
  const callee = call?.type === 'call_expression' ? call.get('function') : undefined;
  return (callee?.get('field') ?? callee?.get('name') ?? callee)?.text ?? '';
}

function handlersIn(call: Node | undefined, path: string): InlineHandler[] {
  if (call?.type !== 'call_expression') return [];
  const earlier = call.get('function')?.get('value');
  const method = nameOf(nameOf(call) === 'to' ? earlier : call);
  const node = call.get('arguments')?.children[0];
  const isHandler = node?.type === 'closure_expression' && VERB.test(method);
  return [...handlersIn(earlier, path), ...(isHandler ? [{ node, route: `${method.toUpperCase()} ${path}` }] : [])];
}

export function findInlineHandlers(root: Node): InlineHandler[] {
  const handlers: InlineHandler[] = [];
  if (!root.source.text.includes('.route(')) return handlers;
  descend(root, (node) => {
    const [path, methods] = nameOf(node) === 'route' ? (node.get('arguments')?.children ?? []) : [];
    if (path) handlers.push(...handlersIn(methods, (textOf(path) ?? path.text) || '/'));
  });
  return handlers.sort((one, other) => one.node.start - other.node.start);
}

// Parses a masked file, and puts back into the tree what `mask.ts` took out.
import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { descend, Node } from '../tree-sitter/node.js';
import { loadParser, type Parse, type Parsed } from '../tree-sitter/parser.js';
import { type Lifted, mask } from './mask.js';
import type { Token } from './tokens.js';

/** A bundle has a copy beside it. Only a clone, where this source may run as it is, has the package. */
const BUNDLED_GRAMMAR = fileURLToPath(new URL('./tree-sitter-kotlin.wasm', import.meta.url));
const PACKAGED_GRAMMAR = '@tree-sitter-grammars/tree-sitter-kotlin/tree-sitter-kotlin.wasm';

const TAKES_ANNOTATIONS =
  /^((class|object|function|property)_declaration|companion_object|(class_)?parameter|(primary|secondary)_constructor|[gs]etter|enum_entry|type_alias)$/;
const USE_SITE = /^@(?:(\w+):)?\s*/;

function adopt(parent: Node, child: Node, at: number): void {
  child.parent = parent;
  parent.parts = at === 0 ? [child, ...parent.parts] : [...parent.parts, child];
  parent.children = parent.children.toSpliced(at, 0, child);
}

/** The nodes that a position is in, outermost first. */
function nodesAt(root: Node, position: number): Node[] {
  const path: Node[] = [];
  const covers = ({ source, start, end }: Node): boolean =>
    source === root.source && start <= position && position < end;
  for (let node = root.children.find(covers); node; node = node.children.find(covers)) path.push(node);
  return path;
}

/**
 * An annotation becomes the first child of its declaration, and holds its name or its call. Its `field` is its use-site
 * target. One on an expression or a type becomes a `remark` of the declaration around it.
 */
function graftAnnotation(root: Node, { kind, start, end }: Lifted, content: Node, target: string): void {
  const next = /\S/g;
  next.lastIndex = end;
  const position = next.exec(root.source.text)?.index ?? end;
  const path = target === 'file' ? [] : nodesAt(root, position);
  const modifiers = path.find(({ type }) => type === 'parameter_modifiers');
  const holder = modifiers
    ? modifiers.parent?.children.find((sibling) => sibling.start > position)
    : path.findLast(({ type }) => TAKES_ANNOTATIONS.test(type));
  const isAhead = (child: Node): boolean =>
    child.source !== root.source || child.type === 'modifiers' || child.start >= end;
  const isOwn = target === 'file' || holder?.children.every(isAhead);
  const node = new Node(isOwn ? kind : 'remark', target, true, content.source, content.start, content.end, undefined);
  adopt(node, content, 0);
  adopt(holder ?? root, node, 0);
  if (holder && holder.start >= end && !modifiers) Object.assign(holder, { start });
}

/** They follow the name that they belong to. */
function graftTypeArguments(root: Node, { start }: Lifted, content: Node): void {
  const name = nodesAt(root, start - 1).at(-1);
  const holder = name?.parent;
  if (!name || !holder) return;
  const callee = holder.type === 'navigation_expression' && holder.children.at(-1) === name ? holder : name;
  const parent = callee.parent ?? holder;
  adopt(parent, content, parent.children.indexOf(callee) + 1);
}

/** It becomes the second child of the supertype that it follows. */
function graftDelegate(root: Node, { start }: Lifted, content: Node): void {
  const end = root.source.text.slice(0, start).trimEnd().length;
  const supertype = nodesAt(root, end - 1).findLast(({ type }) => type === 'delegation_specifier');
  if (supertype) adopt(supertype, content, supertype.children.length);
}

/** A string's children are its templates. */
function graftVariable(root: Node, { text, start, end }: Token): void {
  const string = nodesAt(root, start).findLast(({ type }) => type === 'string_literal');
  if (!string) return;
  const template = new Node('interpolation', '', true, root.source, start, end, string);
  adopt(
    template,
    new Node(text === '$this' ? 'this_expression' : 'identifier', '', true, root.source, start + 1, end, template),
    0,
  );
  string.children = [...string.children, template].sort((a, b) => a.start - b.start);
}

/** The grammar reads `f(a) { b }` as a call of what `f(a)` gives. */
function joinTrailingLambda(call: Node): void {
  const [inner, lambda] = call.children;
  if (inner?.type !== 'call_expression' || lambda?.type !== 'annotated_lambda' || inner.ofType('annotated_lambda'))
    return;
  call.parts = [...inner.parts, lambda];
  call.children = [...inner.children, lambda];
  for (const part of inner.parts) part.parent = call;
}

function parseWith(parse: Parse, text: string, firstLine = 1): Parsed {
  // The grammar's scanner looks for a line break past the end of the text, so there is one even in an open string.
  const { code, masked, lifted, variables } = mask(`${text}\n`);
  const { root, errorLine } = parse(code, firstLine, `${masked.slice(0, -1)}\n`);
  const errors = errorLine === undefined ? [] : [errorLine];
  const fragment = (written: string, { start }: Lifted): Node | undefined => {
    const parsed = parseWith(parse, written, root.source.lineAt(start));
    if (parsed.errorLine !== undefined) errors.push(parsed.errorLine);
    return parsed.root.children[0];
  };
  descend(root, (node) => {
    if (node.type === 'call_expression') joinTrailingLambda(node);
    // The shared passes know imports by this name.
    else if (node.type === 'import') Object.assign(node, { type: 'import_declaration' });
    else if (node.type === 'string_literal')
      node.children = node.children.filter(({ type }) => type === 'interpolation');
  });
  for (const variable of variables) graftVariable(root, variable);
  for (const part of lifted.toReversed()) {
    const written = text.slice(part.start, part.end);
    if (part.kind === 'type_arguments') {
      const list = fragment(`val z: Z${written}`, part)?.children[0]?.children[1]?.ofType('type_arguments');
      if (list) graftTypeArguments(root, part, list);
      continue;
    }
    if (part.kind === 'delegate') {
      const content = fragment(written.slice('by'.length), part);
      if (content) graftDelegate(root, part, content);
      continue;
    }
    const code =
      part.kind === 'context' ? `fun ${written}` : written.replace(USE_SITE, '').replace(/^\[(.*)\]$/s, '$1');
    const content = fragment(code, part);
    if (content) graftAnnotation(root, part, content, USE_SITE.exec(written)?.[1] ?? '');
  }
  return { root, errorLine: errors.length > 0 ? Math.min(...errors) : undefined };
}

export async function loadKotlinParser(): Promise<(text: string) => Parsed> {
  const parse = await loadParser('kotlin', existsSync(BUNDLED_GRAMMAR) ? BUNDLED_GRAMMAR : PACKAGED_GRAMMAR);
  return (text) => parseWith(parse, text);
}

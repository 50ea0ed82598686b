import type { SymbolKind } from '../../api/types/impact.js';
import type { SymbolFact } from '../../model/facts.js';
import type { Extract } from '../../model/language.js';
import { declare, declareExtensions, qualify, type SourceFile, startFile } from '../tree-sitter/file.js';
import { fingerprintFile } from '../tree-sitter/fingerprints.js';
import type { Node } from '../tree-sitter/node.js';
import { loadParser } from '../tree-sitter/parser.js';

/** The node types that declare something. A function inside a type becomes a method. */
export type Kinds = Readonly<Record<string, SymbolKind>>;

/** In C the name is at the heart of a declarator such as `*(*name)(int)`. */
function nameIn(node: Node): string | undefined {
  let name = node.get('name') ?? node.get('declarator');
  while (name?.type.endsWith('declarator')) name = name.get('declarator') ?? name.children.at(-1);
  // `struct point *p` only mentions the type.
  return node.type.endsWith('_specifier') && !node.get('body') ? undefined : name?.text;
}

export function declareIn(file: SourceFile, kinds: Kinds, node: Node, container?: SymbolFact): void {
  for (const child of node.children) {
    const kind = Object.hasOwn(kinds, child.type) ? kinds[child.type] : undefined;
    const written = kind && nameIn(child);
    if (!kind || !written) {
      declareIn(file, kinds, child, container);
      continue;
    }
    const path = written
      .replace(/<.*>(?=::)|\s+/gs, '')
      .split('::')
      .filter(Boolean);
    const short = path.pop() ?? written;
    const parent = path.reduce<string | undefined>(qualify, container?.name);
    const whole = node.type === 'template_declaration' ? node : child;
    const symbol = declare(file, whole, short, kind === 'function' && parent ? 'method' : kind, parent);
    if (kind !== 'function' && kind !== 'type') declareIn(file, kinds, child, symbol);
  }
}

export async function loadExtractor(grammar: string, kinds: Kinds): Promise<Extract> {
  const parse = await loadParser(grammar);
  return (path, text) => {
    // Macros make syntax errors common in C, and no answer about impact rests on these files.
    const file = startFile(path, parse(text), false);
    declareIn(file, kinds, file.root);
    declareExtensions(file);
    fingerprintFile(file);
    return file.facts;
  };
}

// The grammar predates some of C#. Such code is rewritten, at the same length, into code that it knows.
import type { Node } from '../tree-sitter/node.js';
import { descend } from '../tree-sitter/node.js';
import type { Parse, Parsed } from '../tree-sitter/parser.js';

/** The name that an empty collection, `[]`, is given. */
export const EMPTY_COLLECTION = '__';
/** The class that an `extension(…) { … }` block is made into. */
const EXTENSION_BLOCK = '___';

const EXTENSION = /(?<=^[ \t]*)extension(?=\s*(<[^()]*>)?\s*\([^()]*\)\s*(\{|where\b))/gm;
const STARTS_LIKE_TARGET =
  /\[(?<=(?:[=(,:{]|=>|\?|\breturn)\s*\[)\s*(?:type|field|method|param|property|module|assembly)\b(?!\s*:)[^[\]]*\]/g;
const blank = (text: string): string => text.replace(/[^\n]/g, ' ');

const REWRITES: [RegExp, (text: string) => string][] = [
  [EXTENSION, () => `class ${EXTENSION_BLOCK}`],
  [/\[\](?<=(?:[=(,:{[]|=>|\?\?|\s\?|\breturn)\s*\[\])/g, () => EMPTY_COLLECTION],
  [/(?<=[^[,\s]\s*),(?=(\s|\/\/.*)*\])/g, blank],
  // The grammar takes `[type]` for the start of `[type: Serializable]`.
  [STARTS_LIKE_TARGET, (text) => `(${text.slice(1, -1)})`],
  // A condition may cut through an expression. Without it, both of its branches are read.
  [/^[ \t]*#[ \t]*(if|elif|else|endif)\b.*/gm, blank],
];

/** The `extension` block that a member stands in. */
export function extensionBlockOf({ parent }: Node): Node | undefined {
  const type = parent?.parent;
  return type?.type === 'class_declaration' && type.get('name')?.text === EXTENSION_BLOCK ? type : undefined;
}

/** The members of an `extension` block belong to the class around it. */
function liftExtensions(root: Node): void {
  descend(root, (node) => {
    if (node.type !== 'declaration_list') return;
    node.children = node.children.flatMap((child) =>
      child.get('name')?.text === EXTENSION_BLOCK ? (child.get('body')?.children ?? []) : child,
    );
  });
}

/** Gives `written` itself if it needs no repair. */
export function repaired(parse: Parse, text: string, written: Parsed): Parsed {
  const hasExtensions = text.includes('extension') && text.search(EXTENSION) >= 0;
  if (written.errorLine === undefined && !hasExtensions) return written;
  let [best, current] = [written, text];
  for (const [pattern, rewrite] of REWRITES) {
    const next = current.replace(pattern, rewrite);
    if (next === current) continue;
    current = next;
    const parsed = parse(current);
    if (parsed.errorLine === undefined || parsed.errorLine >= (best.errorLine ?? 0)) best = parsed;
    if (parsed.errorLine === undefined) break;
  }
  if (hasExtensions) liftExtensions(best.root);
  return best;
}

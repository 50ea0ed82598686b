// JPQL looks like SQL but names entities, so it is left to the plug-in that knows their tables.
import type { SourceFile } from '../tree-sitter/file.js';
import type { Node } from '../tree-sitter/node.js';

const USES_JPA = /\b(?:jakarta|javax)\.persistence\b|\bspringframework\.data\.jpa\b|\borg\.hibernate\b|\.createQuery\(/;
const USES_SQL = /\bjdbc\b|\bjava\.sql\.\w*(?:Connection|Statement)\b|\borg\.(?:apache\.ibatis|sql2o|jdbi)\b/;
const NAMES_ENTITY =
  /\b(?:[Ff]rom|FROM|[Uu]pdate|UPDATE|[Jj]oin|JOIN|fetch|FETCH)(?:[\s"+]|\\n)+(?:[A-Z]+[a-z]|[a-z]\w*\.[a-z]|#\{)/;

/** `taker` is the call or the annotation that the string is given to, and `name` is its name. */
export function isJpql({ root }: SourceFile, node: Node, name = '', taker?: Node): boolean {
  if (/Native|SQL/.test(name) || (name === 'Query' && /\bnativeQuery\s*=\s*true/.test(taker?.text ?? ''))) return false;
  const isQuery = /^(Query|NamedQuery|create(Selection|Mutation)?Query)$/.test(name);
  if (!isQuery && !NAMES_ENTITY.test(node.text)) return false;
  const { text } = root.source;
  return USES_JPA.test(text) && (name === 'Query' || !USES_SQL.test(text) || (isQuery && NAMES_ENTITY.test(node.text)));
}

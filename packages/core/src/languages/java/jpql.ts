// JPQL looks like SQL but names entities, so it is left to the plug-in that knows their tables.
import type { Node } from '../tree-sitter/node.js';

const USES_JPA = /\b(?:jakarta|javax)\.persistence\b|\bspringframework\.data\.jpa\b|\borg\.hibernate\b|\.createQuery\(/;
const USES_SQL = /\bjdbc\b|\bjava\.sql\.\w*(?:Connection|Statement)\b|\borg\.(?:apache\.ibatis|sql2o|jdbi)\b/;
const NAMES_ENTITY =
  /\b(?:[Ff]rom|FROM|[Uu]pdate|UPDATE|[Jj]oin|JOIN|fetch|FETCH)(?:[\s"+]|\\n)+(?:[A-Z]+[a-z]|[a-z]\w*\.[a-z]|#\{)/;

/** The call or the annotation that a string is given to. */
function takerOf({ parent }: Node): Node | undefined {
  const list = parent?.type === 'element_value_pair' ? parent.parent : parent;
  return list?.type.endsWith('argument_list') ? list.parent : undefined;
}

export function isJpql(node: Node): boolean {
  const taker = takerOf(node);
  const name = taker?.get('name')?.text ?? '';
  if (/Native|SQL/.test(name) || (name === 'Query' && /\bnativeQuery\s*=\s*true/.test(taker?.text ?? ''))) return false;
  const isQuery = /^(Query|NamedQuery|create(Selection|Mutation)?Query)$/.test(name);
  if (!isQuery && !NAMES_ENTITY.test(node.text)) return false;
  const { text } = node.source;
  return USES_JPA.test(text) && (name === 'Query' || !USES_SQL.test(text) || (isQuery && NAMES_ENTITY.test(node.text)));
}

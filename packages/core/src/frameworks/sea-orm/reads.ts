// Finds, joins, and each mention of a column that is no part of a write.

import type { Query } from '../../model/schema.js';
import { snakeCase } from '../source-text/names.js';
import { calledWith, linksAfter, type Path, pathsIn, startOfChain } from '../source-text/rust-code.js';
import { contentsOf, placeOf } from '../source-text/rust-items.js';
import { itemOf } from '../source-text/rust-names.js';
import { beside, is } from '../source-text/tokens.js';
import { columnOf, type Entity, implsOf, keyOf, type Mention, methodIn, relationsOf } from './entities.js';
import { calleeAt, entityOf, mentionAt, type Reading } from './values.js';

const TAKES_ROWS = /^(find_(also_|with_|both_)?related|load_\w+|select_also|select_with|with)$/;
const TAKES_COLUMNS = /^(filter|having|col|columns?(_as)?|(order|group|cursor)_by\w*|distinct_on|expr\w*)$/;
const JOINS = /^(\w+_join|join\w*|has_related)$/;

function read({ file }: Reading, { first }: Path, { table }: Entity, columns: Omit<Query, 'on' | 'access'>): void {
  file.query(placeOf(file, first), { on: { table }, access: 'read', ...columns });
}

/** A relation reads both tables, by the keys that one side or the other names. */
function readRelation(reading: Reading, at: Path, { entity, member = '' }: Mention): void {
  const relation = relationsOf(reading.resolve, entity).find(({ name }) => name === snakeCase(member));
  if (!relation) return;
  const back = relation.from
    ? []
    : relationsOf(reading.resolve, relation.other).filter(({ other }) => other === entity);
  const [from, to] = back.length === 1 ? [back[0]?.to, back[0]?.from] : [relation.from, relation.to];
  read(reading, at, entity, { reads: from ? [from] : [], isNarrow: true });
  read(reading, at, relation.other, { reads: to ? [to] : [], isNarrow: true });
}

/** The way that `impl Related` gives from one entity to another, which may lead through a third. */
function readRelated(reading: Reading, at: Path, start: Entity, other: Entity): void {
  const { group, path } = start;
  const impl = implsOf(group, 'Related').find(({ argument }) => mentionAt(reading, argument, path)?.entity === other);
  for (const step of pathsIn([...methodIn(impl?.body, 'via'), ...methodIn(impl?.body, 'to')])) {
    const mention = mentionAt(reading, step, path);
    if (mention?.part === 'Relation') readRelation(reading, at, mention);
  }
}

/** The relations that a struct's `impl Linked` lists. Its last entity gives the rows. */
function readLinked(reading: Reading, at: Path): void {
  const named = reading.resolve(at);
  const item = named && itemOf(named);
  const impl = item && implsOf(named.group, 'Linked').find(({ body }) => is(beside(body, -1), item.name.text));
  if (!impl) return;
  const end = contentsOf(impl.body).items.find(({ name }) => is(name, 'ToEntity'))?.rest ?? [];
  for (const step of pathsIn([...methodIn(impl.body, 'link'), ...end])) {
    const mention = mentionAt(reading, step, named.path);
    if (mention?.part === 'Relation') readRelation(reading, at, mention);
    else if (mention?.part === 'Entity') read(reading, at, mention.entity, {});
  }
}

function readEntity(reading: Reading, path: Path, { entity, member }: Mention): void {
  const method = calledWith(path.first.parent);
  if (member) {
    if (!/^(find(_by_\w+)?|load)$/.test(member) || calleeAt(reading, { text: member, line: path.first.line })) return;
    const by =
      member === 'find_by_id' ? keyOf(entity) : [columnOf(entity, member.slice('find_by_'.length)) ?? []].flat();
    const names = linksAfter(path).map(({ name }) => name.text);
    const isNarrow = names.includes('count') || (names.includes('select_only') && !names.includes('columns'));
    read(reading, path, entity, { reads: by, isNarrow });
  } else if (method && (TAKES_ROWS.test(method.text) || JOINS.test(method.text))) {
    read(reading, path, entity, { isNarrow: JOINS.test(method.text) });
    const start = startOfChain(method);
    const owner = start && (mentionAt(reading, start)?.entity ?? entityOf(reading, start, []));
    if (owner) readRelated(reading, path, owner, entity);
  }
}

/** A column is also a plain enum, which a project may match on or put in filters of its own. */
function isInQuery(path: Path): boolean {
  for (let group = path.first.parent; group && !is(group, '{'); group = group.parent)
    if (TAKES_COLUMNS.test(calledWith(group)?.text ?? '')) return true;
  return linksAfter(path).some(({ name }) => !/^(into|clone|to_string|as_str)$/.test(name.text));
}

export function readMention(reading: Reading, path: Path): void {
  if (reading.taken.has(path.first)) return;
  if (/^find_(also_|with_)?linked$/.test(calledWith(path.first.parent)?.text ?? '')) readLinked(reading, path);
  const mention = mentionAt(reading, path);
  if (mention?.part === 'Entity') readEntity(reading, path, mention);
  else if (mention?.part === 'Relation') readRelation(reading, path, mention);
  else if (mention && /^column$/i.test(mention.part)) {
    const column = columnOf(mention.entity, mention.member ?? linksAfter(path)[0]?.name.text);
    if (column) read(reading, path, mention.entity, { reads: [column], isNarrow: true, onlyNames: !isInQuery(path) });
  }
}

// Writes through an entity or an active model, and the fields that are set for them.

import type { QueryAccess } from '../../model/schema.js';
import {
  argumentsOf,
  bindingAt,
  headOf,
  keysIn,
  linksAfter,
  type Path,
  pathAt,
  pathsIn,
  startOfChain,
  tokensOfLinks,
} from '../source-text/rust-code.js';
import { placeOf } from '../source-text/rust-items.js';
import { allTokens, beside, is, splitAt, type Token } from '../source-text/tokens.js';
import { columnOf, type Entity, implsOf, keyOf, methodIn } from './entities.js';
import { calleeAt, entityOf, mentionAt, type Reading } from './values.js';

const WRITES = /^(insert(_many)?|update(_many)?|save|delete(_many|_by_\w+)?)$/;
const CONNECTION = /^(\w+_)?(db|database|conn|connection|txn?|trx|transaction|pool)$/;
const SETS = /^(col_expr|update_columns?|value)$/;

/** For each write: its symbol and its table. */
type Written = Set<string>;

const accessOf = (verb: string): QueryAccess => (verb.startsWith('delete') ? 'delete' : 'write');

/** Only an active model's own methods run the hooks of its `ActiveModelBehavior`. */
function useHooks({ file }: Reading, at: Token, { path, group, model }: Entity): void {
  const body = implsOf(group, 'ActiveModelBehavior')[0]?.body;
  const event = is(at, 'delete') ? 'delete' : 'save';
  const module = group.parent ? `${beside(group, -1)?.text}.` : '';
  for (const hook of [`before_${event}`, `after_${event}`])
    if (methodIn(body, hook).length > 0)
      file.use(placeOf(file, at), { path, symbol: `${module}Active${model.name.text}.${hook}` }, { isCall: true });
}

function readEntityWrite(reading: Reading, path: Path, written: Written): void {
  const { file, taken } = reading;
  const { entity, member = '' } =
    (WRITES.test(path.segments.at(-1) ?? '') && argumentsOf(path) && mentionAt(reading, path)) || {};
  if (!entity || calleeAt(reading, { text: member, line: path.first.line })) return;
  const links = linksAfter(path);
  const inner = tokensOfLinks(links, /./);
  const setters = allTokens(inner).filter((token) => is(token, '(') && SETS.test(beside(token, -1)?.text ?? ''));
  const given = [...links.filter(({ name }) => is(name, 'col_expr')).map(({ args }) => args), ...setters];
  const set = new Set(given.flatMap((args) => allTokens(splitAt(args?.parts ?? [], ',')[0] ?? [])));
  const columns = { reads: member.endsWith('_by_id') ? keyOf(entity) : [], writes: [] as string[] };
  for (const one of pathsIn(inner)) {
    const mention = mentionAt(reading, one);
    const column =
      mention?.entity === entity && mention.part === 'Column' ? columnOf(entity, mention.member) : undefined;
    if (!column) continue;
    columns[set.has(one.first) ? 'writes' : 'reads'].push(column);
    taken.add(one.first);
  }
  const isNarrow =
    member === 'update_many' &&
    set.size > 0 &&
    !links.some(({ name }) => /^(set|exec_with_returning)$/.test(name.text));
  const place = placeOf(file, path.first);
  file.query(place, { on: { table: entity.table }, access: accessOf(member), ...columns, isNarrow });
  taken.add(path.first);
  written.add(`${place.from} ${entity.table}`);
}

/** `row.insert(db).await` */
function readRowWrite(reading: Reading, method: Token, written: Written): void {
  const { file } = reading;
  const [argument = [], second] = splitAt(beside(method, 1)?.parts ?? [], ',');
  if (argument.length === 0 || second || calleeAt(reading, method)) return;
  const start = startOfChain(method);
  const links = start ? linksAfter(start).filter(({ name }) => name.at < method.at) : [];
  const entity = entityOf(reading, start, links);
  const isAwaited = is(beside(method, 3), 'await');
  const takesConnection = allTokens(argument).some(({ kind, text }) => kind === 'name' && CONNECTION.test(text));
  const [place, access] = [placeOf(file, method), accessOf(method.text)];
  if (entity && (isAwaited || takesConnection)) {
    file.query(place, { on: { table: entity.table }, access });
    written.add(`${place.from} ${entity.table}`);
    useHooks(reading, method, entity);
  } else if (isAwaited && takesConnection) {
    const name = links.findLast(({ name: link, args }) => !args && !is(link, 'await'))?.name ?? start?.first;
    file.query(place, {
      on: { guess: name?.text.replace(/^(new|active)_|_(active|am|model)\w*$/g, '') ?? '' },
      access,
    });
    const reason = 'may write a table through SeaORM, and its entity could not be told';
    if (!file.isTest) file.unknown({ code: 'unknown_model', line: method.line, reason, scope: 'tables' });
  }
}

/** `ActiveModel { name: … }` and `row.name = Set(…)`. Where the function saves no such row, another probably does. */
function readFields(reading: Reading, path: Path, written: Written): void {
  const next = beside(path.last, 1);
  const isLiteral = is(next, '{') && !/^(->|for|impl)$/.test(beside(path.first, -1)?.text ?? '');
  const isSet = is(next, '.') && is(beside(path.last, 3), '=') && bindingAt(path) !== undefined;
  const value = isSet ? pathAt(beside(path.last, 4)) : undefined;
  const mention = isLiteral ? mentionAt(reading, path) : undefined;
  const isActive =
    value?.segments.some((name) => /^(Set|ActiveValue)$/.test(name)) || (isSet && isActiveModel(reading, path));
  const entity = mention?.part === 'ActiveModel' ? mention.entity : isActive ? entityOf(reading, path, []) : undefined;
  if (!entity) return;
  const isKept = (key: string): boolean =>
    splitAt(next?.parts ?? [], ',').some(
      (run) => is(run[0], key) && /^(NotSet|Unchanged)$/.test(headOf(run.slice(2))?.segments.at(-1) ?? ''),
    );
  const names = isLiteral ? keysIn(next).filter((key) => !isKept(key)) : [beside(next, 1)?.text];
  const writes = names.flatMap((name) => columnOf(entity, name) ?? []);
  const place = placeOf(reading.file, path.first);
  const isPossible = !written.has(`${place.from} ${entity.table}`);
  if (writes.length > 0)
    reading.file.query(place, { on: { table: entity.table }, access: 'write', writes, isNarrow: true, isPossible });
}

function isActiveModel(reading: Reading, variable: Path): boolean {
  const { type = [], value = [] } = bindingAt(variable) ?? {};
  const paths = pathsIn([...type, ...value.slice(0, 9)]);
  return (
    value.some((token) => is(token, 'into_active_model')) ||
    paths.some((path) => mentionAt(reading, path)?.part === 'ActiveModel')
  );
}

export function readWrites(reading: Reading, root: Token, paths: readonly Path[]): void {
  const written: Written = new Set();
  for (const path of paths) readEntityWrite(reading, path, written);
  for (const token of allTokens(root.parts))
    if (/^(insert|update|save|delete)$/.test(token.text) && is(beside(token, -1), '.') && is(beside(token, 1), '('))
      readRowWrite(reading, token, written);
  for (const path of paths) readFields(reading, path, written);
}

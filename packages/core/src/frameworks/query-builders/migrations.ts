// The columns that a migration in code changes: Knex's, Kysely's, node-pg-migrate's and Sequelize's.
import type { Ts } from '../../languages/typescript/compiler.js';
import type { FileContext } from '../../languages/typescript/extract/context.js';
import { isFunctionValue, literalText } from '../../languages/typescript/extract/syntax.js';
import type { CallSite } from '../../languages/typescript/hooks.js';
import type { CascadeFact, ColumnUse } from '../../model/schema.js';
import { chainAround, hasLink, type Link, linksAfter } from './chains.js';
import { contentsOf, keysIn, valueAt } from './entries.js';
import { usesOf } from './variables.js';

interface Change extends Required<Pick<ColumnUse, 'writes' | 'drops' | 'constrains'>> {
  file: FileContext;
  cascades: CascadeFact[];
  /** It does something to the table that no column stands for. */
  isWide: boolean;
}

type Role = 'writes' | 'drops' | 'constrains';

/** Knex's `table.string('name')`. */
const COLUMN_TYPE =
  /^(?:\w*[iI]ncrements|\w*[iI]nt(?:eger)?|\w*text|string|varchar|float|double|decimal|boolean|date|date[tT]ime|time|timestamp|binary|enum?|jsonb?|uuid|specificType|geometry|geography|point|setNullable|dropNullable)$/;
const CONSTRAINT = /^(?:index|unique|primary|foreign|drop(?:Index|Unique|Foreign))$/;

/** From a name, a list of them, `{ fields }`, `{ name }`, or an object with a key for each. */
function namesIn(change: Change, node: Ts.Node | undefined, role: Role): string[] {
  const contents = contentsOf(change.file, node);
  const inner = contents.entries.filter(({ key }) => /^(?:fields|columns|name|attribute|unique|primaryKey)$/.test(key));
  const listed = inner.some(({ key }) => key !== 'name') ? inner.filter(({ key }) => key !== 'name') : inner;
  const more = role === 'constrains' ? contentsOf(change.file, ...listed.map(({ value }) => value)) : undefined;
  const names = [...contents.texts, ...(more ? more.texts : keysIn(contents))];
  const plain = names.filter((name) => /^[\p{L}\p{N}_]+$/u.test(name));
  const isOpen = contents.isOpen || (more !== undefined && (more.isOpen || more.entries.length > 0));
  change.isWide ||= isOpen || plain.length === 0 || plain.length < names.length;
  return plain;
}

function add(change: Change, role: Role, ...nodes: (Ts.Node | undefined)[]): string[] {
  const names = nodes.flatMap((node) => namesIn(change, node, role));
  change[role].push(...names);
  return names;
}

function addKey(change: Change, column: string | undefined, parent: string | undefined, action = ''): void {
  const onDelete = /^cascade$/i.test(action) ? 'delete' : /^set (?:null|default)$/i.test(action) ? 'write' : undefined;
  if (parent && onDelete)
    change.cascades.push({ parent: parent.replaceAll('"', '').replace(/\s*\(.*/, ''), onDelete, column });
}

/** `.references('users.id').onDelete('cascade')`, or with `.inTable('users')`. */
function readKeyChain(change: Change, column: string | undefined, links: readonly Link[]): void {
  const text = (name: string): string | undefined =>
    literalText(links.find(({ method }) => method === name)?.call.arguments[0]);
  const parent = text('inTable') ?? text('on') ?? /^(.+)\.\w+$/.exec(text('references') ?? '')?.[1];
  addKey(change, column, parent, text('onDelete'));
  if (column && hasLink(links, /^(?:index|unique|primary|primaryKey|references)$/)) change.constrains.push(column);
}

/** `{ references: { model: 'users' }, onDelete: 'CASCADE' }` */
function readKeyOptions(change: Change, column: string | undefined, node: Ts.Node | undefined): void {
  const options = contentsOf(change.file, node);
  const referred = contentsOf(change.file, valueAt(options, 'references'));
  const parent = referred.texts[0] ?? literalText(valueAt(referred, 'model') ?? valueAt(referred, 'table'));
  addKey(change, column, parent, literalText(valueAt(options, 'onDelete')));
}

/** The chains that start from a callback's parameter. */
function chainsIn({ file }: Change, callback: Ts.Node | undefined): Link[][] {
  const parameter = callback && isFunctionValue(callback) ? callback.parameters[0] : undefined;
  return parameter ? usesOf(file, parameter).map(linksAfter) : [[]];
}

function readKnexStep(change: Change, [step, ...rest]: readonly Link[]): void {
  const method = step?.method ?? '';
  const [first, second] = step?.call.arguments ?? [];
  if (/[iI]ncrements$/.test(method) && !first) change.writes.push('id');
  else if (COLUMN_TYPE.test(method)) readKeyChain(change, add(change, 'writes', first)[0], rest);
  else if (CONSTRAINT.test(method)) readKeyChain(change, add(change, 'constrains', first)[0], rest);
  else if (/^dropColumns?$/.test(method)) add(change, 'drops', ...(step?.call.arguments ?? []));
  else if (method === 'renameColumn') rename(change, first, second);
  else if (method === 'timestamps') change.writes.push('created_at', 'updated_at');
  else if (method === 'dropTimestamps') change.drops.push('created_at', 'updated_at');
  else change.isWide = true;
}

function rename(change: Change, old: Ts.Node | undefined, current: Ts.Node | undefined): void {
  add(change, 'drops', old);
  add(change, 'writes', current);
}

function readKyselyStep(change: Change, { method, call }: Link, rest: readonly Link[]): void {
  const [first, second, third, fourth, fifth] = call.arguments;
  if (/^(?:add|alter|modify)Column$/.test(method)) {
    const [column] = add(change, 'writes', first);
    for (const links of chainsIn(change, third)) readKeyChain(change, column, links);
  } else if (method === 'dropColumn') add(change, 'drops', first);
  else if (method === 'renameColumn') rename(change, first, second);
  else if (/^columns?$/.test(method)) add(change, 'constrains', first);
  else if (/^add(?:Unique|PrimaryKey|ForeignKey)Constraint$/.test(method)) {
    const [column] = add(change, 'constrains', second);
    const action = [...chainsIn(change, fifth).flat(), ...rest.slice(0, 2)].find((link) => link.method === 'onDelete');
    if (fourth) addKey(change, column, literalText(third), literalText(action?.call.arguments[0]));
  } else change.isWide ||= !/^(?:execute|unique|using|if(?:Not)?Exists|on(?:Delete|Update)|addIndex)$/.test(method);
}

/** A call that takes the table and then its columns. */
function readPlainCall(change: Change, { method, call }: Link): void {
  const [, second, third] = call.arguments;
  if (/^(?:createTable|addColumns?|changeColumn|alterColumn)$/.test(method)) {
    const [column] = add(change, 'writes', second);
    if (literalText(second) !== undefined) readKeyOptions(change, column, third);
    for (const { key, value } of contentsOf(change.file, second).entries) readKeyOptions(change, key, value);
  } else if (/^(?:removeColumn|dropColumns?)$/.test(method)) add(change, 'drops', second);
  else if (method === 'renameColumn') rename(change, second, third);
  else if (/^(?:add|create|drop)Index$/.test(method)) add(change, 'constrains', second);
  // A string here is the name of the index or the constraint.
  else if (/^(?:removeIndex|addConstraint)$/.test(method)) {
    const options = literalText(second) === undefined ? second : method === 'addConstraint' ? third : undefined;
    const isNamedOnly = keysIn(contentsOf(change.file, options)).join() === 'name';
    readKeyOptions(change, add(change, 'constrains', isNamedOnly ? undefined : options)[0], options);
  } else change.isWide = true;
}

export function changeOfClause(site: CallSite): { columns: ColumnUse; cascades: CascadeFact[] } {
  const { file, call, method } = site;
  const change: Change = {
    file,
    writes: [],
    drops: [],
    constrains: [],
    cascades: [],
    isWide: /^createTable/.test(method),
  };
  const [, second] = call.arguments;
  const { after } = chainAround(site);
  if (second && isFunctionValue(second)) for (const links of chainsIn(change, second)) readKnexStep(change, links);
  else if (second) readPlainCall(change, site);
  else if (/^(?:createTable|alterTable|on)$/.test(method))
    for (const [at, link] of after.entries()) readKyselyStep(change, link, after.slice(at + 1));
  const { writes, drops, constrains, cascades, isWide } = change;
  const isNarrow = (!isWide && writes.length + drops.length + constrains.length > 0) || undefined;
  return { columns: { writes, drops, constrains, isNarrow }, cascades };
}

/** `bulkUpdate('users', values, where)` and its kin, which a migration changes rows with. */
export function columnsOfBulkCall({ file, method, call }: CallSite): ColumnUse {
  const [, second, third] = call.arguments;
  const keys = (node: Ts.Node | undefined): string[] => keysIn(contentsOf(file, node));
  if (method === 'bulkDelete') return { reads: keys(second) };
  return { writes: keys(second), reads: method === 'bulkUpdate' ? keys(third) : undefined };
}

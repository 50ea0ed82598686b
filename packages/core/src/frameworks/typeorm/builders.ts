// The query builder. Its calls may be spread over statements, so they are gathered by the call that made it.

import type { Call, FrameworkFile } from '../../model/framework-file.js';
import type { ColumnUse, QueryAccess } from '../../model/schema.js';
import type { Traced, TracedCall, Tracer } from '../../model/traced.js';
import { firstDefined, getOrCreate } from '../../support/collections.js';
import {
  firstOf,
  isWrittenOut,
  keysOf,
  nameOf,
  noteUnknownModel,
  receiverOf,
  textsIn,
} from '../model-values/values.js';
import { TYPEORM } from './names.js';
import { pathsOf, readUnlinks, repositoryAt } from './queries.js';
import { byType, entityIn, entityOrName, repositoryOf, type Subject } from './subjects.js';

const OPENS = /^(createQueryBuilder|subQuery)$/;
const JOINS = /^(inner|left)Join(AndSelect|AndMap(One|Many))?$/;
const FILTERS = /^((and|or)?([wW]here|[hH]aving)|(add)?([oO]rderBy|[gG]roupBy|[sS]elect)|distinctOn)$/;
const WRITES = /^(insert|update|softDelete|restore|delete)$/;
const OTHERS = /^(from|addFrom|into|set|values|orUpdate|relation|add|remove|addAndRemove)$/;
const MAX_LINKS = 200;

interface Source {
  on: Subject;
  via?: string[];
}

interface Builder {
  opening?: TracedCall;
  /** What its type says that it is about. */
  typed?: Subject;
  calls: Call[];
}

/** The call that opens a chain, or else the value that the chain starts from. */
function rootOf(tracer: Tracer, value: Traced, hops = 0): Traced {
  let root = value;
  for (let links = 0; root.kind === 'call' && links < MAX_LINKS; links++) {
    if (OPENS.test(nameOf(root))) return root;
    const receiver = receiverOf(root);
    if (!receiver || (root.callee.kind === 'member' && root.callee.typed.kind === 'symbol')) break;
    root = receiver;
  }
  if (hops > 3 || !/^(call|either|first|symbol|member)$/.test(root.kind)) return root;
  const parts =
    root.kind === 'either' || root.kind === 'first'
      ? root.parts
      : root.kind === 'call'
        ? tracer.resultsOf(root)
        : tracer.options(root);
  const roots = parts.map((part) => rootOf(tracer, part, hops + 1));
  return roots.find((one) => OPENS.test(nameOf(one))) ?? (root.kind === 'either' && roots[0] ? roots[0] : root);
}

function gather(file: FrameworkFile): Builder[] {
  const builders = new Map<string, Builder>();
  for (const call of file.calls) {
    if (![OPENS, JOINS, FILTERS, WRITES, OTHERS].some((names) => names.test(call.name))) continue;
    const root = rootOf(file, call.value);
    if (root.kind === 'call' && OPENS.test(nameOf(root))) {
      getOrCreate(builders, `${call.from} ${root.id}`, (): Builder => ({ opening: root, calls: [] })).calls.push(call);
      continue;
    }
    const typed = firstOf(file, root, (one) => byType(file, one, /QueryBuilder$/));
    // What `Brackets` and a subquery give to their callbacks.
    const isInner =
      root.kind === 'parameter' && root.owner.includes('~') && builders.size > 0 && !WRITES.test(call.name);
    const isTypeOrms = (): boolean =>
      /Builder|WhereExpression/.test(nameOf(root.kind === 'parameter' ? root.type : root)) &&
      TYPEORM.test(file.origin(root)?.module ?? '');
    if (typed || (isInner && !/^(set|values|add|remove)$/.test(call.name)) || isTypeOrms())
      getOrCreate(
        builders,
        `${call.from} ${nameOf(root)}`,
        (): Builder => ({ typed: typed?.on, calls: [] }),
      ).calls.push(call);
  }
  return [...builders.values()];
}

/** What the opening call says: the entity, and its alias. */
function startOf(file: FrameworkFile, { opening, typed, calls }: Builder): { on?: Subject; alias?: string } {
  if (!opening) return { on: typed };
  const [first, second] = opening.args;
  const here = calls.find(({ value }) => value.id === opening.id);
  const receiver = receiverOf(opening);
  const own =
    (here ? repositoryAt(file, here) : repositoryOf(file, receiver))?.on ??
    entityIn(file, receiver?.kind === 'this' ? { ...receiver, kind: 'symbol' } : receiver);
  if (own) return { on: own, alias: file.text(first) };
  return { on: second ? entityOrName(file, first) : entityIn(file, first), alias: file.text(second) };
}

/** A join's relation or entity, its alias and its condition. */
const joinArguments = ({ name, args }: Call): Traced[] => args.slice(name.includes('AndMap') ? 1 : 0);

function sourceAt(file: FrameworkFile, call: Call, aliases: ReadonlyMap<string, Source>): Source | undefined {
  const [joined] = joinArguments(call);
  const [, alias, relation] = (JOINS.test(call.name) && /^(\w+)\.(\w+)$/.exec(file.text(joined) ?? '')) || [];
  if (alias && relation) {
    const { on, via = [] } = aliases.get(alias) ?? { on: { guess: alias } };
    return { on, via: [...via, relation] };
  }
  const on = entityOrName(file, joined);
  return on && { on };
}

const namesSource = ({ name }: Call): boolean => JOINS.test(name) || /^(from|addFrom)$/.test(name);

function aliasesOf(file: FrameworkFile, builder: Builder, outer: ReadonlyMap<string, Source>): Map<string, Source> {
  const aliases = new Map(outer);
  const { on, alias } = startOf(file, builder);
  if (on && alias) aliases.set(alias, { on });
  for (const call of builder.calls.filter(namesSource)) {
    const [source, name] = [sourceAt(file, call, aliases), file.text(joinArguments(call)[1])];
    if (source && name) aliases.set(name, source);
  }
  return aliases;
}

const withoutValues = (text: string): string => text.replace(/'[^']*'|:+(\.\.\.)?\w+/g, ' ').replace(/["`]/g, '');

function fragmentsOf(file: FrameworkFile, call: Call): string[] {
  const isJoin = JOINS.test(call.name);
  if (!isJoin && !FILTERS.test(call.name)) return [];
  const given = isJoin ? joinArguments(call)[2] : call.args[0];
  return [...textsIn(file, given), ...pathsOf(file, given)].map(withoutValues);
}

function useAt(file: FrameworkFile, { name, args: [first, second] }: Call): ColumnUse | undefined {
  if (name === 'set' || name === 'values') return { writes: keysOf(file, first) };
  if (name === 'update' && second) return { writes: keysOf(file, second) };
  if (name === 'update' && keysOf(file, first).length > 0) return { writes: keysOf(file, first) };
  return name === 'orUpdate' ? { writes: textsIn(file, first) } : undefined;
}

function readLink(file: FrameworkFile, { calls }: Builder, relation: Call, start: Subject | undefined): void {
  const on = relation.args.length > 1 ? entityOrName(file, relation.args[0]) : start;
  const name = file.text(relation.args.at(-1));
  const change = calls.find((call) => /^(set|add|remove|addAndRemove)$/.test(call.name));
  if (!on || !name) noteUnknownModel(file, relation, 'TypeORM');
  else if (change?.name === 'set') file.query(change, { on, access: 'write', writes: [name], isNarrow: true });
  else file.query(change ?? relation, { on, via: [name], access: change ? 'link' : 'read' });
}

function readBuilder(file: FrameworkFile, builder: Builder, aliases: ReadonlyMap<string, Source>): void {
  const { calls, opening } = builder;
  const named = (names: RegExp): Call[] => calls.filter(({ name }) => names.test(name));
  const start = startOf(file, builder).on;
  const [[verb], [relation]] = [named(WRITES), named(/^relation$/)];
  if (relation) {
    readLink(file, builder, relation, start);
    return;
  }
  const targets = named(/^(from|into|update)$/).filter(({ args }) => args.length > 0);
  const on = firstDefined(targets, ({ args }) => entityOrName(file, args[0])) ?? start;
  const access: QueryAccess = !verb ? 'read' : verb.name === 'delete' ? 'delete' : 'write';
  const selected = named(/^(addS|s)elect$/).flatMap((call) => fragmentsOf(file, call));
  const isWhole = (alias = ''): boolean => selected.some((text) => [alias, `${alias}.*`, '*'].includes(text));
  const picks = named(/^select$/).some(({ args: [first] }) => first && isWrittenOut(file, first));
  const first = calls.find(({ value }) => value.id === opening?.id);
  if (verb && on && access === 'delete') readUnlinks(file, verb, on);
  if (verb && on) file.query(verb, { on, access, isBulk: true });
  else if (first && start)
    file.query(first, { on: start, access, isNarrow: picks && !isWhole(startOf(file, builder).alias) });
  else if (verb || (first?.args[0] && targets.length === 0)) noteUnknownModel(file, verb ?? (first as Call), 'TypeORM');
  for (const call of calls) {
    const source = namesSource(call) && !verb ? sourceAt(file, call, aliases) : undefined;
    const takesRows =
      call.name.includes('JoinAnd') || (!JOINS.test(call.name) && !picks) || isWhole(file.text(call.args[1]));
    if (source && JOINS.test(call.name) && source.via) {
      const [via, last] = [source.via.slice(0, -1), source.via.slice(-1)];
      file.query(call, {
        on: source.on,
        via,
        access: 'read',
        isNarrow: true,
        onlyNames: true,
        [takesRows ? 'includes' : 'reads']: last,
      });
      if (!takesRows) file.query(call, { ...source, access: 'read', isNarrow: true });
    } else if (source) file.query(call, { ...source, access: 'read', isNarrow: !takesRows });
    const use = verb && useAt(file, call);
    if (use && on) file.query(call, { on, access, ...use, onlyNames: true, isBulk: true });
    readFragments(file, call, aliases, on && { on });
  }
}

/** `user.name` names a field by its alias. A bare word may be one of the builder's own entity. */
function readFragments(file: FrameworkFile, call: Call, aliases: ReadonlyMap<string, Source>, main?: Source): void {
  for (const text of fragmentsOf(file, call)) {
    for (const [, head = '', rest] of text.matchAll(/(?<![\w.\0])(?<!\bas +)(\w+)(?:\.([\w.]+))?(?![\w(])/gi)) {
      const source = rest ? (aliases.get(head) ?? { on: { guess: head } }) : aliases.has(head) ? undefined : main;
      if (source && !/^(\d+|and|or|is|not|in|null)$/i.test(head))
        file.query(call, { ...source, access: 'read', reads: [rest ?? head], isNarrow: true, onlyNames: true });
    }
  }
}

export function readBuilders(file: FrameworkFile): void {
  const builders = gather(file);
  // A subquery, a callback and a helper use the aliases of another builder: of their function's, or else of the file's.
  const inFile = builders.reduce((known, builder) => aliasesOf(file, builder, known), new Map<string, Source>());
  for (const builder of builders) {
    const around = builders.filter(({ calls }) => calls[0]?.from === builder.calls[0]?.from);
    const aliases = [...around, builder].reduce((known, one) => aliasesOf(file, one, known), inFile);
    readBuilder(file, builder, aliases);
  }
}

// Which model a value is, or is a row of.

import type { Call, FrameworkFile } from '../../model/framework-file.js';
import type { ModelRef } from '../../model/schema.js';
import { type SymbolRef, symbolKey, type Traced, type TracedCall } from '../../model/traced.js';
import { getOrCreate } from '../../support/collections.js';
import { once } from '../../support/lazy.js';
import { foreignName } from '../containers/values.js';

export const SEQUELIZE = /^(sequelize(-typescript)?|@sequelize\/core)(\/|$)/;

export interface Subject {
  on: { model: ModelRef } | { guess: string };
  via?: string[];
  /** The names that `.scope()` was given. */
  scopes?: string[];
}

export interface Subjects {
  isModel(type: SymbolRef): boolean;
  of(value: Traced | undefined): Subject[];
}

const GIVES_ROWS =
  /^(find[A-Z]\w*|(create|build|save|update|restore)([A-Z]\w*)?|bulk(Create|Build)|upsert|reload|set|schema)$/;
const KEEPS_ITEMS = /^(find|findLast|filter|at|pop|shift|slice|concat|sort|toSorted|reverse|flat|values|catch)$/;
const CALLS_BACK = /^(map|flatMap|forEach|filter|find|some|every|then|find[A-Z]\w+)$/;
const REGISTRY = /^(models?|db|database|sequelize)$/i;
const MAX_STEPS = 14;

export const lastName = (value: Traced): string => {
  if (value.kind === 'unknown') return value.written ?? '';
  return ('name' in value ? value.name : 'symbol' in value ? value.symbol : '').replace(/.*\./, '');
};

export const classOf = ({ on, via }: Subject): SymbolRef | undefined =>
  !via && 'model' in on && typeof on.model !== 'string' ? on.model : undefined;

export const basesOf = (file: FrameworkFile, type: SymbolRef): SymbolRef[] =>
  file.ancestors(type).flatMap((base) => (base.kind === 'symbol' ? [base] : []));

/** Other ORMs have a `define` too, and so have custom elements. */
export function isDefinition(file: FrameworkFile, { callee, args }: TracedCall): boolean {
  if (callee.kind === 'foreign') return /sequelize\.define$/i.test(callee.name);
  if (callee.kind !== 'member' || callee.name !== 'define' || args.length < 2) return false;
  const module = file.origin(callee.holder)?.module;
  if (module && SEQUELIZE.test(module)) return true;
  return /sequelize|^(db|database|connection|model)$/i.test(lastName(callee.holder));
}

export function subjectsOf(file: FrameworkFile): Subjects {
  const models = new Map<string, boolean>();
  const isModel = (type: SymbolRef): boolean =>
    getOrCreate(models, symbolKey(type), () =>
      file.ancestors(type).some((base) => foreignName(base, SEQUELIZE) === 'Model'),
    );
  const callers = once(() => {
    const found = new Map<string, Call>();
    for (const call of file.calls)
      for (const given of CALLS_BACK.test(call.name) ? call.args : [])
        if (given.kind === 'function') found.set(given.id, call);
    return found;
  });
  const along = (subjects: Subject[], name: string): Subject[] =>
    subjects.map(({ on, via = [] }) => ({ on, via: [...via, name] }));

  function ofCall(call: TracedCall, of: (value: Traced | undefined) => Subject[]): Subject[] {
    const { callee, args } = call;
    const name = lastName(callee);
    const named = (): Subject[] => file.texts(args[0]).map((model) => ({ on: { model } }));
    if (isDefinition(file, call)) return named();
    if (name === 'getRepository') return of(args[0]);
    if (callee.kind !== 'member') {
      const made = callee.kind === 'call' ? [] : of(callee);
      return made.length > 0 ? made : file.resultsOf(call).flatMap(of);
    }
    if (name === 'model' && REGISTRY.test(lastName(callee.holder))) return named();
    if (name === 'all' && lastName(callee.holder) === 'Promise') return of(args[0]);
    if (/^(transaction|map|flatMap|then)$/.test(name))
      return args.flatMap((given) => (given.kind === 'function' ? of(given.returns) : []));
    const returned = file.resultsOf(call).flatMap(of);
    if (returned.length > 0) return returned;
    const holders = of(callee.holder);
    if (name === 'scope' || name === 'unscoped') {
      const scopes = file.items(args[0]).concat(args.slice(1));
      const names = scopes.flatMap((one) => file.texts(file.items(new Map(file.entries(one)).get('method'))[0] ?? one));
      return holders.map((holder) => ({ ...holder, scopes: names }));
    }
    if (/^\$(get|create)$/.test(name)) return file.texts(args[0]).flatMap((relation) => along(holders, relation));
    if (/^get[A-Z]/.test(name)) return along(holders, name.slice(3));
    if (GIVES_ROWS.test(name) || KEEPS_ITEMS.test(name)) return holders;
    // `new db.User()`
    return /^[A-Z]/.test(name) ? of(callee) : [];
  }

  function ofMember(member: Traced & { kind: 'member' }, of: (value: Traced) => Subject[]): Subject[] {
    const { holder, name, typed } = member;
    const declared = of(typed);
    if (declared.length > 0) return declared;
    const holders = of(holder);
    if (name === 'rows' || /^\d+$/.test(name)) return holders;
    const isListed = REGISTRY.test(lastName(holder)) && !REGISTRY.test(name) && holders.length === 0;
    if (isListed) return [{ on: { model: name } }];
    if (holders.length > 0) return /^(sequelize|constructor)$/.test(name) ? [] : along(holders, name);
    const settled = file.settle(member);
    return settled.kind === 'member' ? [] : of(settled);
  }

  function find(value: Traced | undefined, steps: number): Subject[] {
    if (!value || steps > MAX_STEPS) return [];
    const of = (part: Traced | undefined): Subject[] => remembered(part, steps + 1);
    switch (value.kind) {
      case 'symbol':
      case 'instance':
      case 'this': {
        const model = { path: value.path, symbol: value.symbol };
        if (isModel(model)) return [{ on: { model } }];
        const settled = value.kind === 'symbol' ? file.settle(value) : value;
        return 'symbol' in settled && symbolKey(settled) === symbolKey(value) ? [] : of(settled);
      }
      case 'parameter': {
        if (value.type.kind !== 'unknown') return of(value.type);
        return value.position === 0 ? of(callers().get(value.owner)?.receiver) : [];
      }
      case 'unknown': {
        // `const { User } = require('./models')`, where the models are gathered in a loop.
        const { written = '' } = value;
        return /^[A-Z]/.test(written) && !(written in globalThis) ? [{ on: { model: written } }] : [];
      }
      case 'element':
        return of(value.list);
      case 'either':
      case 'first':
      case 'list':
      case 'join':
        return value.parts.flatMap(of);
      case 'member':
        return ofMember(value, of);
      case 'call':
        return ofCall(value, of);
      default:
        return [];
    }
  }

  // Several variables may lead to one value, which would otherwise be followed once for each way.
  const known = new Map<Traced, Subject[]>();
  function remembered(value: Traced | undefined, steps: number): Subject[] {
    if (!value) return [];
    const cached = known.get(value);
    if (cached) return cached;
    known.set(value, []);
    const found = [...new Map(find(value, steps).map((one) => [JSON.stringify(one), one])).values()];
    known.set(value, found);
    return found;
  }
  return { isModel, of: (value) => remembered(value, 0) };
}

/** Where a model has to stand, a name that leads nowhere is that of one: a class in a function is no symbol. */
export function modelAt(file: FrameworkFile, subjects: Subjects, value: Traced | undefined): ModelRef | undefined {
  const given = value?.kind === 'function' ? value.returns : value;
  const [subject] = subjects.of(given);
  if (subject && !subject.via && 'model' in subject.on) return subject.on.model;
  return (given && (file.text(given) ?? lastName(given))) || undefined;
}

export const nameOfModel = (model: ModelRef): string => (typeof model === 'string' ? model : model.symbol);

// Follows a value back to its model, through attributes, chains and the project's functions.

import type { FrameworkFile } from '../../model/framework-file.js';
import { symbolKey, type Traced, type TracedCall } from '../../model/traced.js';
import { getOrCreate } from '../../support/collections.js';
import { foreignName, lastNameOf, originName } from '../django/values.js';
import { asValue, type Role, roleOf } from './classes.js';
import { contribLabel, SESSION, userModel } from './contrib.js';
import { classAround, ofClass, ofParameter } from './declared.js';
import { optionOf } from './fields.js';
import { GIVES_ROW, MANAGER } from './names.js';
import { distinct, type Search, type Subject, type Subjects, shaped, start } from './subject.js';

const MAX_DEPTH = 24;
/** Bounds the search from one value, since the project's functions may call each other without end. */
const MAX_STEPS = 200;
const GIVES_NO_ROWS = /^a?(count|exists|aggregate|update|delete|explain|contains)$/;
const PASSES_ROWS = /^(list|tuple|set|sorted|reversed|enumerate|iter|next)$/;

function stepFrom(search: Search, holder: Subject, name: string): Subject[] {
  const { shape, via, on } = holder;
  const next = (to: Subject['shape']): Subject[] => shaped([holder], to);
  if (shape === 'form') return name === 'instance' ? next('row') : [];
  if (shape === 'owner') return name === 'object' ? next('row') : /^(model|queryset)$/.test(name) ? next('rows') : [];
  if (shape === 'links') return next('links');
  if (name === 'through' && via.length > 0) return next('links');
  if (MANAGER.test(name)) return next('rows');
  if (name === '__class__' || (shape === 'rows' && name === 'model')) return next('model');
  if (shape === 'rows') return [];
  const model = 'model' in on && typeof on.model !== 'string' && via.length === 0 ? on.model : undefined;
  const member = model && search.file.members(model, { withFields: true }).get(name);
  const declared = member && search.file.settle(asValue(member));
  if (declared?.kind === 'call' && /manager|from_queryset/i.test(originName(search.file, declared)))
    return next('rows');
  if (member && search.file.isFunction(asValue(member)))
    return ofResults(search, { kind: 'call', id: '', callee: asValue(member), args: [], keywords: { kind: 'absent' } });
  return [{ ...holder, via: [...via, name], shape: 'related' }];
}

function ofMember(search: Search, value: Traced & { kind: 'member' }): Subject[] {
  const { holder, name, typed } = value;
  if (/^(user|session)$/.test(name) && /request$/.test(lastNameOf(holder)))
    return [start(name === 'user' ? userModel(search.file) : SESSION, 'row')];
  const holders = search.of(holder);
  const found = holders.flatMap((one) => stepFrom(search, one, name));
  if (found.length > 0 && holders.some(({ on }) => !('guess' in on))) return found;
  const settled = search.file.settle(value);
  const known = settled.kind === 'member' ? search.of(typed) : search.of(settled);
  if (known.length > 0) return known;
  const isOpen = (one: Traced): boolean => /^(member|parameter|unknown|element|symbol)$/.test(one.kind);
  const options = search.file.options(settled);
  if (MANAGER.test(name)) return found;
  return options.length === 0 || options.some(isOpen) ? [...found, ...search.guess(name, 'related')] : [];
}

const ofResults = (search: Search, call: TracedCall): Subject[] => search.file.resultsOf(call).flatMap(search.of);

function ofMethod(holder: Subject, name: string): Subject[] {
  const next = (shape: Subject['shape']): Subject[] => shaped([holder], shape);
  if (holder.shape === 'form') return name === 'save' ? next('row') : [];
  if (holder.shape === 'owner') {
    if (/^get_(serializer|form)$/.test(name)) return next('form');
    return name === 'get_object' ? next('row') : /^(get|filter)_queryset$/.test(name) ? next('rows') : [];
  }
  if (holder.shape === 'row' || holder.shape === 'model' || GIVES_NO_ROWS.test(name)) return [];
  if (holder.shape === 'links') return next('links');
  // Any object has a `get`.
  if ('guess' in holder.on && !/^(all|filter|exclude|order_by|first|last|create|\w+_related)$/.test(name)) return [];
  return next(GIVES_ROW.test(name) ? 'row' : 'rows');
}

function ofCall(search: Search, call: TracedCall): Subject[] {
  const { file } = search;
  const { callee, args } = call;
  const name = lastNameOf(callee);
  if (name === 'get_user_model') return [start(userModel(file), 'model')];
  if (name === 'get_model') {
    const parts = [optionOf(call, 'app_label', 0), optionOf(call, 'model_name', 1)];
    if (parts.some((part) => lastNameOf(part) === 'AUTH_USER_MODEL')) return [start(userModel(file), 'model')];
    const label = parts.flatMap((part) => file.text(part) ?? []).join('.');
    return label.includes('.') ? [start(label, 'model')] : [];
  }
  if (/^a?get_(object|list)_or_404$/.test(name))
    return shaped(search.of(args[0]), name.includes('list') ? 'rows' : 'row');
  if (callee.kind === 'unknown' && PASSES_ROWS.test(name)) return search.of(args[0]);
  if (name === 'super') {
    const around = classAround(call.id);
    return around ? ofClass(search, around, true) : [];
  }
  // Settling makes one name of `User.objects.get`.
  const holder = callee.kind === 'member' ? callee.holder : callee.kind === 'foreign' ? outerOf(callee) : undefined;
  const results = ofResults(search, call);
  if (results.length > 0) return results;
  const given = search.of(holder).flatMap((one) => ofMethod(one, name));
  if (given.length > 0) return given;
  return search
    .of(callee)
    .flatMap((one) => (one.shape === 'model' ? shaped([one], 'row') : /^(form|links)$/.test(one.shape) ? [one] : []));
}

const outerOf = (value: Traced & { kind: 'foreign' }): Traced | undefined =>
  value.name.includes('.') ? { ...value, name: value.name.slice(0, value.name.lastIndexOf('.')) } : undefined;

function find(search: Search, value: Traced): Subject[] {
  switch (value.kind) {
    case 'symbol': {
      const settled = search.file.settle(value);
      return settled.kind === 'symbol' ? ofClass(search, settled, false) : search.of(settled);
    }
    case 'instance':
    case 'this':
      return ofClass(search, value, true);
    case 'foreign': {
      const label = contribLabel(foreignName(value));
      if (label) return [start(label, 'model')];
      return search.of(outerOf(value)).flatMap((one) => stepFrom(search, one, lastNameOf(value)));
    }
    case 'parameter':
      return ofParameter(search, value);
    case 'member':
      return ofMember(search, value);
    case 'call':
      return ofCall(search, value);
    case 'element':
      return search.of(value.list).map((one) => (one.shape === 'rows' ? { ...one, shape: 'row' } : one));
    case 'either':
    case 'first':
    case 'list':
    case 'join':
      return value.parts.flatMap(search.of);
    default:
      return [];
  }
}

export function subjectsIn(file: FrameworkFile): Subjects {
  const found = new Map<Traced, Subject[]>();
  const roles = new Map<string, [Role | undefined]>();
  let [depth, steps] = [0, 0];
  const search: Search = {
    file,
    of(value) {
      const known = value ? found.get(value) : [];
      if (depth === 0) steps = 0;
      if (known || !value || depth > MAX_DEPTH || steps++ > MAX_STEPS) return known ?? [];
      found.set(value, []);
      depth++;
      const subjects = distinct(find(search, value));
      depth--;
      if (steps > MAX_STEPS) found.delete(value);
      else found.set(value, subjects);
      return subjects;
    },
    roleOf: (type) => getOrCreate(roles, symbolKey(type), (): [Role | undefined] => [roleOf(file, type)])[0],
    guess(written, shape) {
      const name = written.replace(/_?\d+$/, '');
      if (/^(\w+_)?user$/.test(name)) return [{ ...start(userModel(file), 'row'), isPossible: true }];
      if (/^(request|self|cls|)$/.test(name)) return [];
      // `old_order` is an order, too.
      const names = shape === 'row' ? [name, name.slice(name.indexOf('_') + 1)] : [name];
      return [...new Set(names)].map((guess) => ({ on: { guess }, via: [], shape }));
    },
  };
  return search;
}

// The subjects of classes, and of the parameters that Django fills.

import type { FrameworkFile } from '../../model/framework-file.js';
import { type SymbolRef, symbolKey, type Traced, type TracedParameter } from '../../model/traced.js';
import { lastNameOf } from '../django/values.js';
import { asValue, hasTrait, metaOption } from './classes.js';
import { optionOf } from './fields.js';
import { servedBy } from './names.js';
import { type Search, type Subject, shaped, start } from './subject.js';

/** The class around a function or a call, by its id. */
export function classAround(id: string): SymbolRef | undefined {
  const [, path, symbol] = /^(.*)#([^ ~]+)\.[^.]+$/.exec(id) ?? [];
  return path && symbol ? { path, symbol } : undefined;
}

/** The models that an admin's class is registered for. */
function registeredFor({ file }: Search, type: SymbolRef): Traced[] {
  const isIt = (value: Traced): boolean => value.kind === 'symbol' && symbolKey(value) === symbolKey(type);
  return [
    ...file.decoratorsOf(type).flatMap(({ callee, args }) => (lastNameOf(callee) === 'register' ? args : [])),
    ...file.calls
      .filter((call) => call.name === 'register' && isIt(file.settle(call.argument('admin_class', 1))))
      .flatMap(({ args }) => file.items(args[0])),
  ];
}

function modelOfForm(file: FrameworkFile, type: SymbolRef): Traced | undefined {
  const model = file.settle(metaOption(file, type, 'model'));
  return model.kind === 'member' ? undefined : model;
}

export function ofClass(search: Search, type: SymbolRef, isObject: boolean): Subject[] {
  const { file } = search;
  const role = search.roleOf(type);
  const shape = isObject ? 'row' : 'model';
  const ref = { path: type.path, symbol: type.symbol };
  if (role === 'model')
    return [
      hasTrait(file, type, 'abstract') ? { ...start(servedBy(type), shape), isPossible: true } : start(ref, shape),
    ];
  if (role === 'manager') return [start(servedBy(type), 'rows')];
  if (role === 'form') return shaped(search.of(modelOfForm(file, type)), 'form', ref);
  if (!role) return [];
  const registered = role === 'admin' ? registeredFor(search, type).flatMap(search.of) : [];
  const members = file.members(type, { withFields: true });
  const set = ['model', 'queryset', 'serializer_class', 'form_class']
    .flatMap((name) => members.get(name) ?? [])
    .map((setting) => search.of(asValue(setting)).filter(({ on }) => !('guess' in on)))
    .find(({ length }) => length > 0);
  return shaped(registered.length > 0 ? registered : (set ?? []), 'owner', ref);
}

/** Django gives these to the methods of its classes, and to receivers. */
export function ofParameter(search: Search, { name, owner, type }: TracedParameter): Subject[] {
  const typed = search.of(type).map((one): Subject => (one.shape === 'model' ? { ...one, shape: 'row' } : one));
  if (typed.length > 0) return typed;
  const shape = /^(queryset|qs)$/.test(name) ? 'rows' : /^(form|serializer)$/.test(name) ? 'form' : 'row';
  if (shape !== 'row' || /^(instance|obj)$/.test(name)) {
    const [path = '', symbol = ''] = owner.split('#');
    const senders = search.file.decoratorsOf({ path, symbol }).flatMap((call) => search.of(optionOf(call, 'sender')));
    const around = classAround(owner);
    return shaped(senders.length > 0 || !around ? senders : ofClass(search, around, true), shape);
  }
  return type.kind === 'foreign' && !/^(django|typing)\b/.test(type.module) ? [] : search.guess(name, 'row');
}

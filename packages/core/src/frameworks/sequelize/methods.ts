// What each of a model's methods does, Sequelize's own and those that the project's base class adds.

import type { FrameworkFile } from '../../model/framework-file.js';
import type { SymbolRef } from '../../model/traced.js';
import { escaped } from './source.js';

export interface Method {
  access: 'read' | 'write' | 'delete';
  /** The position of the values that it writes. */
  values?: number;
  /** The position of a field that it reads. */
  field?: number;
  /** The first position at which its options may stand. */
  options: number;
  /** It touches only the columns that it names. */
  isNarrow?: boolean;
  /** It writes the fields that were assigned before. */
  saves?: boolean;
  /** It inserts the rows of the relations that it includes too. */
  insertsIncluded?: boolean;
  /** A model's scopes apply. */
  isScoped?: boolean;
}

const GROUPS: [names: string, method: Method][] = [
  ['findAll findOne findAndCountAll', { access: 'read', options: 0, isScoped: true }],
  ['findByPk findById', { access: 'read', options: 1, isScoped: true }],
  ['reload findOrBuild', { access: 'read', options: 0 }],
  ['count', { access: 'read', options: 0, isNarrow: true, isScoped: true }],
  ['max min sum aggregate', { access: 'read', field: 0, options: 1, isNarrow: true, isScoped: true }],
  ['create bulkCreate', { access: 'write', values: 0, options: 1, insertsIncluded: true }],
  ['upsert', { access: 'write', values: 0, options: 1 }],
  ['findOrCreate findCreateFind', { access: 'write', options: 0, isScoped: true }],
  ['update increment decrement', { access: 'write', values: 0, options: 1, isNarrow: true }],
  ['save', { access: 'write', options: 0, saves: true }],
  ['restore', { access: 'write', options: 0 }],
  ['destroy truncate', { access: 'delete', options: 0 }],
];

export const METHODS = new Map(GROUPS.flatMap(([names, method]) => names.split(' ').map((name) => [name, method])));

const MAX_WRAPPING = 3;
const OWN_CALL = /\b(?:this|super)\s*(?:\.(?:unscoped|scope)\([^()]*\)\s*)?\.(\w+)(?:<[^()]*>)?\(\s*(\w*)/g;

/** A class may have a static method and another of the same name. Each ends at a brace that is indented as it is. */
function declarationsOf(text: string, name: string): { parameters: string[]; body: string }[] {
  const header = `^([ \\t]+)(?:(?:public|private|protected|static|override|async)\\s+)*${escaped(name)}\\s*[<(=]`;
  return [...text.matchAll(new RegExp(`${header}[^]*?\\n\\1\\};?\\r?$`, 'gm'))].map(([body]) => {
    const list = /\(([^)]*)/.exec(body)?.[1] ?? '';
    const flat = list.replace(/<[^<>]*(?:<[^<>]*>[^<>]*)*>|\{[^{}]*\}/g, '');
    const parameters = flat.split(',').map((one) => /\w+/.exec(one)?.[0] ?? '');
    return { parameters: parameters.filter((one) => one !== 'this'), body };
  });
}

/**
 * What a method does through `this`, with positions as its own caller sees them. Which table that is only the caller
 * knows, since every model inherits the method.
 */
export function methodsBehind(file: FrameworkFile, type: SymbolRef, name: string, depth = 0): Method[] {
  const member = file.members(type).get(name);
  if (!member || member.symbol === `${type.symbol}.${name}` || depth > MAX_WRAPPING) return [];
  return declarationsOf(file.workspace.read(member.path) ?? '', name).flatMap(({ parameters, body }) => {
    const calls = [...body.matchAll(OWN_CALL)];
    const positionOf = (argument = ''): number | undefined =>
      argument && parameters.includes(argument) ? parameters.indexOf(argument) : undefined;
    const assigned = positionOf(calls.find(([, called]) => called === 'set')?.[2]);
    return calls.flatMap(([, called = '', argument]): Method[] => {
      const method = METHODS.get(called);
      if (!method) return methodsBehind(file, type, called, depth + 1).map((one) => ({ ...one, values: undefined }));
      const values = method.values === 0 ? positionOf(argument) : method.saves ? assigned : undefined;
      return [{ ...method, values, field: undefined, options: 0, isNarrow: false }];
    });
  });
}

// What a class is to the ORM: a model, a manager, or something that is built around a model.

import type { FrameworkFile } from '../../model/framework-file.js';
import { memberOf, type SymbolRef, type Traced } from '../../model/traced.js';
import { foreignBases } from '../django/values.js';
import { appFolderOf, Key, pathOfLookup } from './names.js';

export type Role = 'model' | 'manager' | 'form' | 'admin' | 'view';

const ROLES: [Role, RegExp][] = [
  ['model', /^django\.(.*\.models\.(base\.)?Model|contrib\.auth\.\w+\.(Abstract\w+|PermissionsMixin|User|Group))$/],
  ['manager', /^django\..*(Manager|QuerySet)$/],
  ['form', /(Model(Form|Serializer)|\.User(Creation|Change)Form|^django_filters\..*FilterSet)$/],
  ['admin', /(ModelAdmin|^django\.contrib\..*(Inline|Admin))$/],
  ['view', /^(django\.views|rest_framework\.(viewsets|generics|mixins))\./],
];

export const asValue = ({ path, symbol }: SymbolRef): Traced & SymbolRef => ({ kind: 'symbol', path, symbol });

export const hasTrait = (file: FrameworkFile, type: SymbolRef, trait: 'abstract' | 'proxy' | 'fields'): boolean =>
  file.workspace.providers(Key.traits(type)).some(({ value }) => value === trait);

export const ownBases = (file: FrameworkFile, type: SymbolRef): SymbolRef[] =>
  file.ancestors(type).flatMap((base) => (base.kind === 'symbol' ? [base] : []));

export function roleOf(file: FrameworkFile, type: SymbolRef): Role | undefined {
  if (file.ancestors(type).length === 0) return undefined;
  const bases = foreignBases(file, type);
  const role = ROLES.find(([, pattern]) => bases.some((base) => pattern.test(base)))?.[0];
  // Many packages have a base of their own for models.
  return role ?? ([type, ...ownBases(file, type)].some((one) => hasTrait(file, one, 'fields')) ? 'model' : undefined);
}

/** An option in the class's `Meta`, which may be inherited. */
export function metaOption(file: FrameworkFile, type: SymbolRef, name: string): Traced | undefined {
  const meta = file.members(type).get('Meta');
  return meta && memberOf(asValue(meta), name);
}

/** The fields that a string names, or the strings in lists of any depth. */
export function namesIn(file: FrameworkFile, value: Traced | undefined, depth = 0): string[] {
  return file.options(value).flatMap((option) => {
    if (option.kind === 'text') return option.value === '__all__' ? [] : [pathOfLookup(option.value)];
    return option.kind === 'list' && depth < 4 ? option.parts.flatMap((part) => namesIn(file, part, depth + 1)) : [];
  });
}

/** Whether those are all the names that it has, none being computed. */
export const isSpelledOut = (file: FrameworkFile, value: Traced | undefined): boolean =>
  file.items(value).every((item) => file.options(item).every(({ kind }) => kind === 'text'));

export function appLabelOf({ workspace, path }: FrameworkFile): string {
  const folder = appFolderOf(path);
  const config = workspace.has(`${folder}/apps.py`) ? workspace.read(`${folder}/apps.py`) : undefined;
  return /^\s+label\s*=\s*["'](\w+)["']/m.exec(config ?? '')?.[1] ?? folder.slice(folder.lastIndexOf('/') + 1);
}

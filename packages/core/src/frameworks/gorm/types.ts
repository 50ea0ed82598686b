// Which of the project's structs a type or a value is, through pointers and slices.

import { folderOf } from '../../files/paths.js';
import { DECLARED_TYPE } from '../../languages/go/declared-type.js';
import { resolveImport } from '../../languages/go/resolve.js';
import type { FrameworkFile } from '../../model/framework-file.js';
import { type SymbolRef, symbolKey, type Traced } from '../../model/traced.js';
import { firstDefined } from '../../support/collections.js';
import { nameOf } from '../axum/chains.js';
import { declarationsIn, fieldsOf, type StructField, type TypeName } from './structs.js';

const MAX_STEPS = 8;
const MAX_VALUES = 600;

/** A field, with the struct that declares it. */
export interface OwnedField extends StructField {
  owner: SymbolRef;
}

/** The files of a package as `from` names it, or else of its own. */
export function packageFiles(file: FrameworkFile, from: string, qualifier?: string): readonly string[] {
  const { workspace } = file;
  if (!qualifier) return [from, ...workspace.filesIn(folderOf(from)).filter((path) => /(?<!_test)\.go$/.test(path))];
  const specifier = declarationsIn(file, from).imports.get(qualifier);
  const found = specifier === undefined ? undefined : resolveImport(specifier, from, workspace);
  return found?.kind === 'files' ? found.files : [];
}

/** `from` is the file that writes the name. */
export function structNamed(file: FrameworkFile, from: string, type?: TypeName, steps = 0): SymbolRef | undefined {
  if (!type || /^(string|bool|byte|rune|any|error|(u?int|float)\d*)$/.test(type.name)) return undefined;
  return firstDefined(packageFiles(file, from, type.qualifier), (path) => {
    const found = file.exported(path, type.name);
    return found.kind === 'symbol' ? structBehind(file, found, steps + 1) : undefined;
  });
}

/** The struct itself, that of `type Users []User`, or that which a function gives. */
function structBehind(file: FrameworkFile, { path, symbol }: SymbolRef, steps: number): SymbolRef | undefined {
  const { structs, types } = declarationsIn(file, path);
  if (structs.has(symbol)) return { path, symbol };
  return steps > MAX_STEPS ? undefined : structNamed(file, path, types.get(symbol), steps);
}

/** The struct and those that it embeds, nearest first. */
export function embeddingOf(file: FrameworkFile, struct: SymbolRef): SymbolRef[] {
  const line = new Map([[symbolKey(struct), struct]]);
  for (const owner of line.values()) {
    for (const { isEmbedded, type, settings } of fieldsOf(file, owner) ?? []) {
      const base = isEmbedded && !settings.has('-') ? structNamed(file, owner.path, type) : undefined;
      if (base) line.set(symbolKey(base), base);
    }
  }
  return [...line.values()];
}

export const allFieldsOf = (file: FrameworkFile, struct: SymbolRef): OwnedField[] =>
  embeddingOf(file, struct).flatMap((owner) => (fieldsOf(file, owner) ?? []).map((field) => ({ ...field, owner })));

/** Each struct that a value may be, or that it lists. */
export function structsOf(file: FrameworkFile, start: readonly (Traced | undefined)[], depth = 0): SymbolRef[] {
  const found = new Map<string, SymbolRef>();
  const seen = new Set(depth > MAX_STEPS ? [] : start);
  const isNoted = (struct: SymbolRef | undefined): boolean => Boolean(struct && found.set(symbolKey(struct), struct));
  const leadsTo = (value: Traced): readonly (Traced | undefined)[] => {
    switch (value.kind) {
      case 'symbol':
      case 'instance':
      case 'this':
        return isNoted(structBehind(file, value, 0)) || value.kind !== 'symbol' ? [] : [file.settle(value)];
      case 'parameter':
        return [value.type];
      case 'element':
        return [value.list];
      case 'list':
      case 'either':
      case 'join':
        return value.parts;
      case 'object':
        return [value.entries.find(([key]) => key === DECLARED_TYPE)?.[1]];
      case 'call': {
        const callee = value.callee.kind === 'member' ? value.callee.typed : value.callee;
        if (callee.kind === 'symbol') return isNoted(structBehind(file, callee, 0)) ? [] : file.resultsOf(value);
        if (value.callee.kind === 'member') return [];
        return nameOf(value) === 'append' ? value.args : /^(new|make)$/.test(nameOf(value)) ? [value.args[0]] : [];
      }
      case 'member': {
        const [holder] = structsOf(file, [value.holder], depth + 1);
        const field = holder && allFieldsOf(file, holder).find(({ name }) => name === value.name);
        return field && isNoted(structNamed(file, field.owner.path, field.type)) ? [] : [value.typed];
      }
      default:
        return [];
    }
  };
  for (const value of seen) for (const next of value && seen.size < MAX_VALUES ? leadsTo(value) : []) seen.add(next);
  return [...found.values()];
}

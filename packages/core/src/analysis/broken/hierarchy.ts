// A type's bases and heirs, on one side of a diff.

import { extensionsOf } from '../../link/evaluate/extensions.js';
import { unwrapModule } from '../../link/evaluate/modules.js';
import type { Declared, Value } from '../../link/evaluate/values.js';
import { Lookup, lookupKey, pathSeed } from '../../link/lookups.js';
import type { Module } from '../../link/world.js';
import type { Shape, TypeContract } from '../../model/contracts.js';
import type { Expr } from '../../model/expr.js';
import { type SymbolRef, symbolKey } from '../../model/traced.js';
import type { Sides } from './check.js';
import type { State } from './state.js';

export const refOf = ({ module, symbol }: Declared): SymbolRef => ({ path: module.path, symbol: symbol.name });

export const asDeclared = (value: Value): Declared | undefined =>
  value.kind === 'symbol' || value.kind === 'instance' ? value : undefined;

/** Undefined if the expression means no one declaration of the project. */
export const declaredAs = (state: State, module: Module, expr: Expr): Declared | undefined =>
  asDeclared(unwrapModule(state.evaluation(module), state.value(module, expr)));

export const contractOf = (state: State, { module, symbol }: Declared): TypeContract | undefined =>
  state.contracts(module.path)?.types.get(symbol.name);

/** The type's own contract, then those of the files that add members to it. */
export function contractsOf(state: State, type: Declared): (TypeContract | undefined)[] {
  const extensions = extensionsOf(state.evaluation(type.module), type, 'owner');
  const elsewhere = extensions.filter(({ module }) => module !== type.module);
  return [
    contractOf(state, type),
    ...elsewhere.map(({ module, name }) => state.contracts(module.path)?.types.get(name)),
  ];
}

export interface Lineage {
  /** The type itself, then its bases and theirs. */
  types: Declared[];
  /** Some base is not the project's, or is not known. */
  isForeign: boolean;
}

export function lineageOf(state: State, type: Declared): Lineage {
  const lineage: Lineage = { types: [type], isForeign: false };
  for (const { module, symbol } of lineage.types) {
    for (const expr of symbol.bases ?? []) {
      const base = declaredAs(state, module, expr);
      if (!base || base.symbol.kind === 'variable') lineage.isForeign = true;
      else if (!lineage.types.some((known) => known.symbol === base.symbol)) lineage.types.push(base);
    }
  }
  return lineage;
}

/** All the keys that a literal of this shape must have. */
export function requiredKeys(
  state: State,
  module: Module,
  shape: Shape | undefined,
  seen = new Set<Shape>(),
): string[] {
  if (!shape || seen.has(shape)) return [];
  seen.add(shape);
  const inherited = shape.parts.flatMap((part) => {
    const type = declaredAs(state, module, part);
    return type ? requiredKeys(state, type.module, contractOf(state, type)?.shape, seen) : [];
  });
  return [...new Set([...shape.required, ...inherited])];
}

/** The files that may use these symbols: those that the index saw ask for one, and those that it cannot speak for. */
export function filesUsing({ snapshot, outside, after }: Sides, symbols: readonly SymbolRef[]): string[] {
  const keys = symbols.map(({ path, symbol }) => lookupKey(Lookup.symbol, symbol, pathSeed(path)));
  const asking = snapshot.facts.filesAsking(new Set(keys)).map((id) => snapshot.file(id).path);
  return [...new Set([...asking, ...after.overlay.keys(), ...(outside?.users ?? [])])];
}

/** These symbols, and each one that has one of them among its `parts`, however indirectly. */
export function builtOn(sides: Sides, start: readonly SymbolRef[], parts: (type: Declared) => Expr[]): SymbolRef[] {
  const { after } = sides;
  const found = new Map(start.map((ref) => [symbolKey(ref), ref]));
  for (let latest = start; latest.length > 0; ) {
    const modules = filesUsing(sides, latest).flatMap((path) => after.world.module(path) ?? []);
    latest = modules.flatMap((module) =>
      [...module.symbols.values()].flatMap((symbol) => {
        const type: Declared = { kind: 'symbol', module, symbol };
        const isFound = (expr: Expr): boolean => {
          const part = declaredAs(after, module, expr);
          return part !== undefined && found.has(symbolKey(refOf(part)));
        };
        return !found.has(symbolKey(refOf(type))) && parts(type).some(isFound) ? [refOf(type)] : [];
      }),
    );
    for (const ref of latest) found.set(symbolKey(ref), ref);
  }
  return [...found.values()];
}

export const heirsOf = (sides: Sides, type: SymbolRef): SymbolRef[] =>
  builtOn(sides, [type], ({ symbol }) => symbol.bases ?? []).slice(1);

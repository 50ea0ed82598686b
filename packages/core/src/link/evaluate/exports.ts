// From a module and a name to the declaration, through any chain of re-exports.
import { type Expr, unmarked } from '../../model/expr.js';
import type { ImportKind } from '../../model/facts.js';
import type { Resolution } from '../../model/language.js';
import type { MemberKey } from '../../model/members.js';
import { memberKeyOf } from '../../model/members.js';
import { Lookup } from '../lookups.js';
import type { Module, World } from '../world.js';
import { exportOf } from '../world.js';
import { type Evaluation, UNKNOWN_VALUE, type Value } from './values.js';

export const MAX_REEXPORTS = 100;

export function resolveSpecifier(
  world: World,
  from: Module,
  specifier: string,
  kind: ImportKind = 'static',
): Resolution {
  return from.language.resolve?.(specifier, from.path, world, kind) ?? { kind: 'missing' };
}

export function moduleValue(world: World, from: Module, specifier: string): Value {
  return world.memo(`module ${from.path} ${specifier}`, (): Value => {
    const found = resolveSpecifier(world, from, specifier);
    if (found.kind === 'files') {
      const peers = found.arePeers ? found.files.flatMap((path) => world.module(path) ?? []) : undefined;
      return { kind: 'module', files: found.files, peers, origin: { from, specifier } };
    }
    return found.kind === 'external'
      ? { kind: 'external', name: found.name, members: [], certain: true }
      : UNKNOWN_VALUE;
  });
}

/** A file that `export * from` adds to a module's exports, and the file with that statement. */
interface Supplier {
  module: Module;
  barrel?: Supplier;
}

/** The module's own files, then what they `export *`, nearest first. `other` is the first of those that is not ours. */
function suppliersOf(world: World, files: readonly string[]): { suppliers: Supplier[]; other?: Value } {
  return world.memo(`suppliers ${files}`, () => {
    const seen = new Set<string>();
    const suppliers: Supplier[] = [];
    let other: Value | undefined;
    const add = (path: string, barrel?: Supplier): void => {
      const module = seen.has(path) ? null : world.module(path);
      seen.add(path);
      if (module) suppliers.push({ module, barrel });
      else if (module === undefined) other ??= { kind: 'file', path };
    };
    for (const path of files) add(path);
    for (const supplier of suppliers) {
      for (const specifier of supplier.module.starExports) {
        const starred = moduleValue(world, supplier.module, specifier);
        if (starred.kind !== 'module') other ??= starred;
        else for (const path of starred.files) add(path, supplier);
      }
    }
    return { suppliers, other };
  });
}

export interface Export {
  module: Module;
  expr: Expr;
}

function findDirect(world: World, files: readonly string[], key: MemberKey, passed?: Set<string>): Export | undefined {
  const { name } = key;
  const first = files.length === 1 ? world.module(files[0] as string) : undefined;
  if (first) {
    world.note(Lookup.export, name, first);
    passed?.add(first.path);
    const expr = exportOf(first, key);
    if (expr) return { module: first, expr };
    if (first.starExports.length === 0 || name === first.language.semantics.modules.defaultExport) return undefined;
  }
  world.note(Lookup.exporters, name);
  for (const supplier of suppliersOf(world, files).suppliers) {
    const expr = exportOf(supplier.module, key);
    if (!expr || (supplier.barrel && expr[0] === 'private')) continue;
    for (let step: Supplier | undefined = supplier; step; step = step.barrel) passed?.add(step.module.path);
    return { module: supplier.module, expr };
  }
  return undefined;
}

/** Follows plain re-exports in a loop, so that their length costs no stack. `passed` gathers the files on the way. */
export function findExport(
  evaluation: Evaluation,
  files: readonly string[],
  key: MemberKey,
  passed?: Set<string>,
): Export | undefined {
  const { world } = evaluation;
  let found = findDirect(world, files, key, passed);
  for (let hops = 0; found; hops++) {
    const { module } = found;
    const expr = unmarked(found.expr);
    if (expr[0] !== 'member' || expr[1][0] !== 'module') return found;
    if (hops === MAX_REEXPORTS) {
      evaluation.gaveUp = true;
      return undefined;
    }
    const source = moduleValue(world, module, expr[1][1]);
    const next = source.kind === 'module' ? findDirect(world, source.files, memberKeyOf(expr), passed) : undefined;
    if (!next) return found;
    // `from . import child` in a package's own file: the name is a submodule, which the caller tries next.
    if (next.expr === found.expr && evaluation.semantics.modules.importsOwnPackage) return undefined;
    found = next;
  }
  return undefined;
}

/** Where a name that no file of the module exports may still come from: a package or an unread file behind `export *`. */
export function otherSupplier(world: World, files: readonly string[]): Value | undefined {
  return suppliersOf(world, files).other;
}

export function exportKeys(world: World, files: readonly string[]): MemberKey[] {
  const keys = new Map<string, MemberKey>();
  for (const { module, barrel } of suppliersOf(world, files).suppliers) {
    world.note(Lookup.exports, '', module);
    const { defaultExport } = module.language.semantics.modules;
    for (const [text, { key }] of module.exports) if (!barrel || key.name !== defaultExport) keys.set(text, key);
  }
  return [...keys.values()];
}

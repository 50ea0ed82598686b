// The members of a module: its exports, and where else a name may be when no file exports it.

import type { MemberKey } from '../../model/members.js';
import { WILDCARD_IMPORTS } from '../../model/members.js';
import { Lookup } from '../lookups.js';
import type { Module } from '../world.js';
import { exportOf } from '../world.js';
import { bounded, evaluate, MAX_DEPTH } from './evaluate.js';
import { findExport, moduleValue, otherSupplier } from './exports.js';
import { externalMember } from './external.js';
import { findMember } from './members.js';
import type { Evaluation, ModuleValue, Value } from './values.js';
import { either, isProjectValue, optionsOf, UNKNOWN_VALUE } from './values.js';

function assignedValue(evaluation: Evaluation, { files }: ModuleValue): Value | undefined {
  const module = files.length === 1 ? evaluation.world.module(files[0] as string) : undefined;
  return module?.moduleValue && evaluate(evaluation, module, module.moduleValue);
}

/** What importing a module gives: the class after `module.exports = Cart`, else the module. Other values are themselves. */
export function unwrapModule(evaluation: Evaluation, value: Value): Value {
  let current = value;
  for (let hops = 0; current.kind === 'module' && hops < MAX_DEPTH; hops++) {
    const next = assignedValue(evaluation, current);
    if (!next) break;
    current = next;
  }
  return current;
}

/** Several files of one package may declare a name, each for a platform of its own. Any may be the one that is built. */
function packageMember(evaluation: Evaluation, peers: readonly Module[], key: MemberKey): Value | undefined {
  evaluation.world.note(Lookup.exporters, key.name);
  const found: Value[] = [];
  const announced: Value[] = [];
  for (const module of peers) {
    const expr = exportOf(module, key);
    if (expr) (expr[0] === 'expected' ? announced : found).push(evaluate(evaluation, module, expr));
  }
  return found.length + announced.length > 0 ? either(found.length > 0 ? found : announced) : undefined;
}

function submodule({ world, semantics }: Evaluation, { origin }: ModuleValue, { name }: MemberKey): Value | undefined {
  const specifier = origin && semantics.modules.submodule?.(origin.specifier, name);
  const found = origin && specifier ? moduleValue(world, origin.from, specifier) : undefined;
  return found?.kind === 'module' ? found : undefined;
}

/** A name that a module has from its own wildcard imports. `seen` is needed because modules may open each other. */
function wildcardMember(
  evaluation: Evaluation,
  { files }: ModuleValue,
  key: MemberKey,
  passed?: Set<string>,
  seen = new Set<Module>(),
): Value | undefined {
  const wildcards = findExport(evaluation, files, WILDCARD_IMPORTS);
  if (!wildcards || seen.has(wildcards.module)) return undefined;
  seen.add(wildcards.module);
  const opened = evaluate(evaluation, wildcards.module, wildcards.expr);
  const found = optionsOf(opened).flatMap((option): Value[] => {
    const direct = option.kind === 'module' ? findExport(evaluation, option.files, key) : undefined;
    if (direct) return [evaluate(evaluation, direct.module, direct.expr)];
    const member =
      option.kind === 'module'
        ? wildcardMember(evaluation, option, key, passed, seen)
        : findMember(evaluation, option, key);
    return member && (option.kind === 'module' || isProjectValue(member)) ? [member] : [];
  });
  if (found.length === 0) return undefined;
  passed?.add(wildcards.module.path);
  return found.some(isProjectValue) ? either(found.filter(isProjectValue)) : found[0];
}

/** `passed` gathers the files whose exports lead to the member, such as barrels. */
export function moduleMember(evaluation: Evaluation, holder: ModuleValue, key: MemberKey, passed?: Set<string>): Value {
  const { world, semantics } = evaluation;
  if (holder.peers) return packageMember(evaluation, holder.peers, key) ?? UNKNOWN_VALUE;
  const found = findExport(evaluation, holder.files, key, passed);
  if (found) return evaluate(evaluation, found.module, found.expr);
  const further = submodule(evaluation, holder, key) ?? wildcardMember(evaluation, holder, key, passed);
  if (further) return further;
  const isDefault = key.name === semantics.modules.defaultExport;
  const own = unwrapModule(evaluation, holder);
  if (own.kind === 'module' && own !== holder) {
    return bounded(evaluation, UNKNOWN_VALUE, () => moduleMember(evaluation, own, key, passed));
  }
  if (own !== holder) return isDefault ? own : (findMember(evaluation, own, key) ?? own);
  const [path] = holder.files;
  if (path === undefined) return UNKNOWN_VALUE;
  // A module with named exports and no default one is its own default.
  if (isDefault && world.module(path)?.exports.size) return holder;
  const other = otherSupplier(world, holder.files);
  if (other?.kind === 'external') return externalMember(evaluation, other, key);
  return other?.kind === 'file' ? other : { kind: 'file', path };
}

/** What a bare name means after `from module import *`, or in another file of the module's package. */
export function openedMember(evaluation: Evaluation, { files, peers }: ModuleValue, key: MemberKey): Value | undefined {
  if (peers) return packageMember(evaluation, peers, key);
  const found = findExport(evaluation, files, key);
  const isPrivateIn = (path: string): boolean => {
    const module = evaluation.world.module(path);
    return module !== undefined && exportOf(module, key)?.[0] === 'private';
  };
  return found && !files.some(isPrivateIn) ? evaluate(evaluation, found.module, found.expr) : undefined;
}

// Where a module's member may be when no single file exports it.
import { GLOB_EXPORT } from '../../model/facts.js';
import { Question } from '../lookups.js';
import type { Module } from '../world.js';
import { evaluate, findMember } from './evaluate.js';
import { findExport, moduleValue } from './exports.js';
import { type Evaluation, either, isProjects, type ModuleValue, optionsOf, type Value } from './values.js';

/** Among the files of one package, each that declares the name may be the one that is built. */
export function peerMember(evaluation: Evaluation, peers: readonly Module[], name: string): Value | undefined {
  evaluation.world.note(Question.exporters, name);
  const found: Value[] = [];
  for (const module of peers) {
    const expr = module.exports.get(name);
    if (expr) found.push(evaluate(evaluation, module, expr));
  }
  return found.length > 0 ? either(found) : undefined;
}

export function submodule({ world, rules }: Evaluation, { origin }: ModuleValue, name: string): Value | undefined {
  const found = origin && rules?.submodule && moduleValue(world, origin.from, rules.submodule(origin.specifier, name));
  return found?.kind === 'module' ? found : undefined;
}

/** Modules may open each other in a circle. */
export function globbedMember(
  evaluation: Evaluation,
  { files }: ModuleValue,
  name: string,
  passed?: Set<string>,
  seen = new Set<Module>(),
): Value | undefined {
  const globs = findExport(evaluation, files, GLOB_EXPORT);
  if (!globs || seen.has(globs.module)) return undefined;
  seen.add(globs.module);
  const opened = evaluate(evaluation, globs.module, globs.expr);
  const found = optionsOf(opened).flatMap((option): Value[] => {
    const direct = option.kind === 'module' ? findExport(evaluation, option.files, name) : undefined;
    if (direct) return [evaluate(evaluation, direct.module, direct.expr)];
    const member =
      option.kind === 'module'
        ? globbedMember(evaluation, option, name, passed, seen)
        : findMember(evaluation, option, name);
    return member && (option.kind === 'module' || isProjects(member)) ? [member] : [];
  });
  if (found.length === 0) return undefined;
  passed?.add(globs.module.path);
  return found.some(isProjects) ? either(found.filter(isProjects)) : found[0];
}

/** What a wildcard import of the module, or being in its package, gives for a name. */
export function openedMember(evaluation: Evaluation, { files, peers }: ModuleValue, name: string): Value | undefined {
  if (peers) return peerMember(evaluation, peers, name);
  const found = findExport(evaluation, files, name);
  const isHidden = found && files.some((path) => evaluation.world.module(path)?.exports.get(name)?.[0] === 'private');
  return found && !isHidden ? evaluate(evaluation, found.module, found.expr) : undefined;
}

// References to edges.
import { Edge, Flag, KIND_MASK, type NodeKey, NodeKind } from '../../model/edges.js';
import type { Expr, LookupExpr, MemberExpr } from '../../model/expr.js';
import type { ReferenceFact } from '../../model/facts.js';
import { apartFromMethods } from '../../model/fields.js';
import type { MemberKey } from '../../model/members.js';
import { memberKeyOf } from '../../model/members.js';
import { basesOf, declarationIn, evaluate, firstOption, valueOfBinding } from '../evaluate/evaluate.js';
import { exportKeys, MAX_REEXPORTS, otherSupplier } from '../evaluate/exports.js';
import { moduleMember, unwrapModule } from '../evaluate/modules.js';
import { partsOf } from '../evaluate/parts.js';
import { bindingOf } from '../evaluate/scoped-names.js';
import {
  type Declared,
  isProjectValue,
  type ModuleValue,
  optionsOf,
  UNKNOWN_VALUE,
  type Value,
} from '../evaluate/values.js';
import { type Linking, methodNameNode, refuel } from '../linking.js';
import { Lookup } from '../lookups.js';
import { mayBeInherited, mayBeNamesake } from './bare-names.js';
import { declarerOf, fieldsAt, isErased } from './fields.js';

/** The place of a reference, with the kind and flags of its edges. */
export interface Site {
  from: string;
  line: number;
  bits: number;
}

const withKind = (site: Site, kind: number): Site => ({
  from: site.from,
  line: site.line,
  bits: (site.bits & ~KIND_MASK) | kind,
});
const kindOf = (site: Site): number => site.bits & KIND_MASK;

function add(linking: Linking, { from, line, bits }: Site, to: NodeKey, flags = 0): void {
  linking.edges.push({ from, to, bits: bits | flags, line });
}

function addThrough(linking: Linking, site: Site, passed: Iterable<string>, value?: Value): void {
  if (kindOf(site) === Edge.reexports || site.bits & Flag.eager) return;
  const home = value && 'module' in value ? value.module.path : undefined;
  const isType = value?.kind === 'symbol' && isTypeDeclaration(value);
  const bits = Edge.through | (isType ? Flag.typeOnly : site.bits & Flag.typeOnly);
  for (const path of passed) if (path !== home) add(linking, { from: '', line: site.line, bits }, { path, symbol: '' });
}

/** A module used as a whole: any of its exports may be taken from it. */
export function useModule(linking: Linking, site: Site, value: ModuleValue, seen = new Set<string | Value>()): void {
  const files = value.files.filter((path) => !seen.has(path));
  for (const path of files) seen.add(path);
  if (files.length === 0) return;
  const use = kindOf(site) === Edge.reexports ? site : withKind(site, Edge.references);
  const other = otherSupplier(linking.world, value.files);
  const parts = [unwrapModule(linking, value), ...(other?.kind === 'file' ? [other] : [])];
  const passed = new Set(files);
  for (const key of exportKeys(linking.world, value.files)) {
    refuel(linking);
    parts.push(moduleMember(linking, value, key, passed));
  }
  addThrough(linking, site, passed);
  for (const part of parts) {
    if (part.kind === 'module') useModule(linking, use, part, seen);
    else if (part.kind !== 'external') useValue(linking, use, part, seen);
  }
}

function isTypeDeclaration({ module, symbol }: Declared): boolean {
  return (
    module.language.semantics.types.erased &&
    (symbol.kind === 'interface' || symbol.kind === 'type') &&
    symbol.value === undefined
  );
}

function useSymbol(linking: Linking, site: Site, value: Declared): void {
  const { module, symbol } = value;
  const isCall = kindOf(site) === Edge.calls;
  const flags = !isCall && isTypeDeclaration(value) ? Flag.typeOnly : 0;
  for (const part of partsOf(linking, value))
    add(linking, site, { path: part.module.path, symbol: symbol.name }, flags);
  // Calling `const alias = original` runs the original.
  const isAlias =
    isCall && symbol.kind === 'variable' && (symbol.value?.[0] === 'symbol' || symbol.value?.[0] === 'member');
  const original = isAlias && symbol.value ? evaluate(linking, module, symbol.value) : undefined;
  if (original?.kind === 'symbol') {
    add(linking, withKind(site, Edge.references), { path: original.module.path, symbol: original.symbol.name });
  }
}

/** `seen` holds the modules and choices already entered, since a module's value may lead back to that module. */
function useValue(linking: Linking, site: Site, value: Value, seen?: Set<string | Value>): void {
  if (value.kind === 'symbol') useSymbol(linking, site, value);
  else if (value.kind === 'file')
    add(linking, kindOf(site) === Edge.calls ? withKind(site, Edge.references) : site, {
      path: value.path,
      symbol: '',
    });
  else if (value.kind === 'either') {
    if (seen?.has(value)) return;
    const entered = (seen ?? new Set<string | Value>()).add(value);
    for (const option of value.options)
      useValue(linking, { ...site, bits: site.bits | Flag.possible }, option, entered);
  } else if (value.kind === 'module') {
    const behind = unwrapModule(linking, value);
    addThrough(linking, site, value.files, behind);
    if (behind.kind !== 'module') useValue(linking, site, behind, seen);
    else if (kindOf(site) === Edge.reexports) useModule(linking, site, behind, seen);
    // Which of its exports the code will take is not known.
    else if (kindOf(site) !== Edge.names)
      useModule(linking, { ...site, bits: site.bits | Flag.possible }, behind, seen);
  } else if (value.kind === 'external' && !(site.bits & (Flag.typeOnly | Flag.eager))) {
    const isUse = kindOf(site) === Edge.calls || (kindOf(site) === Edge.references && value.members.length > 1);
    if (isUse) add(linking, site, { named: NodeKind.external, name: `${value.name}#${value.members.join('.')}` });
  }
}

/** `text.show()` on a `String` may call the project's `impl Show for String`, though the type is foreign. */
function useForeignMembers(linking: Linking, site: Site, name: string): void {
  const key = linking.semantics.members.foreignMemberKey?.(name);
  for (const { path, value } of key ? linking.world.providers(key) : [])
    add(linking, site, { path, symbol: value }, Flag.possible);
}

/**
 * `repo.save()`, where the class of `repo` is not known, gets a `possible` edge to the bare name `save`, which every
 * method of that name is tied to.
 */
function useName(linking: Linking, site: Site, { name, namespace }: MemberKey, value: Value): void {
  if (namespace) return;
  const { members, types } = linking.semantics;
  const isCall = kindOf(site) === Edge.calls;
  if (site.bits & Flag.typeOnly || (!isCall && kindOf(site) !== Edge.references)) return;
  if (isCall && !isProjectValue(value)) useForeignMembers(linking, site, name);
  for (const option of optionsOf(value)) {
    const owner =
      option.kind === 'symbol' && option.symbol.parent && declarationIn(linking, option.module, option.symbol.parent);
    const isAbstract =
      owner &&
      types.structural &&
      option.symbol.side !== 'static' &&
      (owner.kind === 'interface' || owner.kind === 'type' || owner.kind === 'property');
    const isUnbound =
      option.kind === 'unknown' ||
      (option.kind === 'external' && !option.certain) ||
      // In JavaScript a value of the type `{ save(): void }` may be an instance of any class with a `save`.
      (isCall &&
        members.lookup === 'prototype' &&
        (option.kind === 'shape' || option.kind === 'instance' || option.kind === 'all'));
    if (isUnbound || isAbstract) {
      add(linking, site, methodNameNode(linking, name), Flag.possible | (isUnbound ? 0 : Flag.structural));
      return;
    }
  }
}

/** `object[key]()` may call any method. */
function useAnyMember(linking: Linking, site: Site, holder: Value, seen = new Set<unknown>()): void {
  if ((holder.kind !== 'instance' && holder.kind !== 'symbol') || seen.has(holder.symbol)) return;
  const { module, symbol } = holder;
  seen.add(symbol);
  linking.world.note(Lookup.members, symbol.name, module);
  for (const member of module.symbols.values()) {
    if (member.parent !== symbol.name || member.kind !== 'method') continue;
    add(linking, withKind(site, Edge.references), { path: module.path, symbol: member.name }, Flag.possible);
  }
  for (const base of basesOf(linking, holder)) useAnyMember(linking, site, base, seen);
}

/** `api.find` needs only that method of the object `api`; a class is needed whole, for its static state. */
function needsHolder(holder: Value, member: Value): boolean {
  if (optionsOf(holder).every(({ kind }) => kind === 'module' || kind === 'external')) return false;
  const isNamespace = holder.kind === 'symbol' && holder.symbol.kind === 'namespace';
  if (isNamespace && !holder.module.language.semantics.types.namespacesAreValues) return false;
  const isOwnMember =
    holder.kind === 'symbol' && member.kind === 'symbol' && member.symbol.parent === holder.symbol.name;
  return !isOwnMember || (holder.symbol.kind !== 'variable' && holder.symbol.kind !== 'namespace');
}

/** Binds a member to its field. Where fields have names of their own, one that is not found is noted by its name. */
function useField(linking: Linking, site: Site, holder: Value, key: MemberKey, isKey = false): void {
  const { fields, isCertain } = fieldsAt(linking, holder, key);
  const use = kindOf(site) === Edge.calls ? withKind(site, Edge.references) : site;
  for (const field of fields) {
    const { module, symbol } = field;
    // Any other member is the value of the expression, and is bound as that. A key has no value.
    if (!symbol.isField && !(isKey && symbol.kind === 'property')) continue;
    const flags = (isCertain ? 0 : Flag.possible) | (isErased(linking, field) ? Flag.typeOnly : 0);
    add(linking, use, { path: module.path, symbol: symbol.name }, flags);
  }
  const isForeign = holder.kind === 'builtin' || (holder.kind === 'external' && holder.certain);
  if (key.namespace === 'field' && !isForeign && (fields.length === 0 || !isCertain))
    add(linking, use, methodNameNode(linking, apartFromMethods(key.name)), Flag.possible);
}

/** The user of a field or of an enum's variant also depends on the type that has it, whose code gives it its value. */
function useDeclarer(linking: Linking, site: Site, holder: Value, key: MemberKey): void {
  const type = declarerOf(linking, holder, key);
  if (!type) return;
  const use = kindOf(site) === Edge.calls ? withKind(site, Edge.references) : site;
  add(linking, { ...use, bits: use.bits & ~Flag.writes }, { path: type.module.path, symbol: type.symbol.name });
}

/** A key of a literal or a pattern names a field, and uses nothing else. */
function linkKey(linking: Linking, site: Site, target: MemberExpr): void {
  useField(linking, site, evaluate(linking, linking.module, target[1]), memberKeyOf(target), true);
}

/** The names under which a member of some unknown type may be declared. A property's are also its accessors'. */
function possibleNames({ semantics }: Linking, site: Site, { name, namespace }: MemberKey): string[] {
  const accessors = namespace && semantics.members.accessorsOf?.(name);
  if (!accessors) return [name, apartFromMethods(name)];
  return [apartFromMethods(name), site.bits & Flag.writes ? accessors.setter : (accessors.getters[0] ?? name)];
}

function linkLookup(linking: Linking, site: Site, expr: LookupExpr): void {
  const { module, semantics } = linking;
  const { target, isOpen, isGetter, rivals = [] } = bindingOf(linking, module, expr);
  const key = memberKeyOf(expr[1]);
  if (target[0] !== 'member' || target[1][0] === 'module') useValue(linking, site, evaluate(linking, module, target));
  else if (!isGetter || target[3] !== 'overload') linkLevels(linking, site, target, 1);
  else {
    const setter = site.bits & Flag.writes ? semantics.members.accessorsOf?.(key.name).setter : undefined;
    const call = { ...site, bits: (site.bits & ~KIND_MASK & ~Flag.writes) | Edge.calls };
    linkLevels(linking, call, setter ? ['member', target[1], setter, 'overload', '1'] : target, 1);
  }
  for (const rival of rivals) useValue(linking, { ...site, bits: site.bits | Flag.possible }, rival);
  for (const name of isOpen ? possibleNames(linking, site, key) : [])
    add(linking, site, methodNameNode(linking, name), Flag.possible);
}

function linkLevels(linking: Linking, site: Site, expr: Expr, written: number, member?: Value): void {
  const { module, semantics } = linking;
  const target = firstOption(linking, module, expr);
  if (target[0] === 'lookup') {
    if (!member || needsHolder(evaluate(linking, module, target), member)) linkLookup(linking, site, target);
    return;
  }
  let value = evaluate(linking, module, target);
  const isMember = target[0] === 'member';
  const holder = isMember ? evaluate(linking, module, target[1]) : undefined;
  if (isMember && holder?.kind === 'module') {
    const passed = new Set<string>();
    value = moduleMember(linking, holder, memberKeyOf(target), passed);
    addThrough(linking, site, passed, value);
    // A member of `module.exports = value` depends on that value.
    const behind = target[2] === semantics.modules.defaultExport ? holder : unwrapModule(linking, holder);
    if (behind.kind === 'symbol' && needsHolder(behind, value))
      useValue(linking, withKind(site, Edge.references), behind);
  }
  const here = isMember && target[1][0] === 'super' ? { ...site, bits: site.bits | Flag.direct } : site;
  const isSetter = isMember && value.kind === 'symbol' && value.symbol.accessors?.[1] === target[2];
  if (!member || needsHolder(value, member))
    useValue(linking, isSetter ? { ...here, bits: here.bits | Flag.writes } : here, value);
  if (target[0] === 'element')
    useAnyMember(linking, site, valueOfBinding(linking, evaluate(linking, module, target[1])));
  if (!isMember) return;
  const key = memberKeyOf(target);
  const isNominal = semantics.members.lookup === 'nominal';
  if (isNominal && holder && value.kind !== 'symbol') useDeclarer(linking, site, holder, key);
  if (holder && !(isNominal && value.kind === 'symbol') && !(site.bits & Flag.eager))
    useField(linking, site, holder, key);
  const isImported = target[1][0] === 'module';
  if (!isImported)
    useName(
      linking,
      site,
      key,
      value.kind === 'external' && mayBeInherited(linking, target[1]) ? UNKNOWN_VALUE : value,
    );
  if (written > 1 && !isImported) {
    const doubt = holder && mayBeNamesake(linking, holder, key) ? Flag.possible : 0;
    const kind = kindOf(site) === Edge.names || kindOf(site) === Edge.reexports ? kindOf(site) : Edge.references;
    linkLevels(
      linking,
      { from: site.from, line: site.line, bits: (site.bits & Flag.typeOnly) | kind | doubt },
      target[1],
      written - 1,
      value,
    );
  }
}

export function linkReference(
  linking: Linking,
  { from, kind, line, target, written, typeOnly, eager, aliased, isWrite }: ReferenceFact,
): void {
  refuel(linking);
  const isPlainUse = aliased && evaluate(linking, linking.module, target).kind !== 'external';
  const bits = Edge[isPlainUse ? 'references' : kind] | (typeOnly ? Flag.typeOnly : 0) | (isWrite ? Flag.writes : 0);
  if (written === 0 && target[0] === 'member') linkKey(linking, { from, line, bits }, target);
  else linkLevels(linking, { from, line, bits }, target, written);
  if (eager) linkLevels(linking, { from: '', line, bits: Edge.references | Flag.eager }, target, 1);
  if (!linking.gaveUp) return;
  linking.gaveUp = false;
  const reason = `uses a name that passes through more than ${MAX_REEXPORTS} re-exports, or a cycle of them`;
  linking.unknowns.push({ code: 'long_reexport_chain', line, reason, scope: 'project' });
}

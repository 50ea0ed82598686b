// Imports to edges between files.
import { nameOf, stemOf } from '../../files/paths.js';
import { Edge, Flag, KIND_MASK, kindSet, NodeKind } from '../../model/edges.js';
import type { ImportFact } from '../../model/facts.js';
import type { Resolution } from '../../model/language.js';
import { resolveSpecifier } from '../evaluate/exports.js';
import type { Linking } from '../linking.js';
import { filesMatching } from './patterns.js';
import { useModule } from './references.js';

/** Loads a file that no import statement names, and may use all of it. */
function useWhole(linking: Linking, { from = '', line, typeOnly }: ImportFact, path: string, flags: number): void {
  const bits = flags | (typeOnly ? Flag.typeOnly : 0);
  linking.edges.push({ from, to: { path, symbol: '' }, bits: Edge.imports | Flag.implied | bits, line });
  useModule(linking, { from, line, bits: Edge.references | bits }, { kind: 'module', files: [path] });
}

const ALIAS_ADVICE = '(an alias can be set in cograph.json)';

function linkPattern(linking: Linking, fact: ImportFact): void {
  const files = filesMatching(linking, fact);
  for (const path of files ?? []) useWhole(linking, fact, path, Flag.possible);
  if (files) return;
  const glob = fact.specifier.replace(/\{,.*/, '');
  const name = stemOf(nameOf(glob));
  const reason = `imports '${glob}', whose folder does not resolve ${ALIAS_ADVICE}`;
  const hint = /[*?{[]/.test(name) ? undefined : name;
  const scope = hint ? 'project' : 'unimported';
  linking.unknowns.push({ code: 'unresolved_import', line: fact.line, reason, scope, hint });
}

function noteUnresolved(linking: Linking, { specifier, kind, line }: ImportFact, found: Resolution): void {
  if (found.kind === 'files' || (found.kind === 'external' && !found.undeclared)) return;
  if (kind === 'entry' || kind === 'setup' || kind === 'mention' || kind === 'implied') return;
  const { doubt } = found;
  const hint = found.kind === 'external' ? found.hint : undefined;
  const cause = doubt?.cause ?? (found.kind === 'missing' ? 'does not resolve' : 'is no declared package');
  const reason = `imports '${specifier}', which ${cause}`;
  // An unresolved `./cart` is just a missing file. An unresolved `@/cart` may be an alias that we could not read, and
  // so may mean any file called `cart`.
  if (hint) linking.unknowns.push({ code: 'unresolved_import', line, reason, scope: 'project', hint });
  else if (!doubt && (specifier.startsWith('.') || !linking.semantics.modules.hasAliases))
    linking.unknowns.push({ code: 'unresolved_import', line, reason, scope: 'file' });
  else
    linking.unknowns.push({
      code: 'unresolved_import',
      line,
      reason: `${reason} ${ALIAS_ADVICE}`,
      scope: 'project',
      hint: doubt?.hint ?? stemOf(nameOf(specifier.replace(/\/(index(\.\w+)?)?$/, ''))),
    });
}

export function linkImport(linking: Linking, fact: ImportFact): void {
  const { specifier, kind, line, from = '' } = fact;
  if (kind === 'pattern') {
    linkPattern(linking, fact);
    return;
  }
  const found = resolveSpecifier(linking.world, linking.module, specifier, kind);
  noteUnresolved(linking, fact, found);
  if (found.kind === 'external' && !fact.typeOnly)
    linking.edges.push({ from: '', to: { named: NodeKind.package, name: found.name }, bits: Edge.requires, line });
  const typeOnly = fact.typeOnly ? Flag.typeOnly : 0;
  const files = found.kind === 'files' ? found.files : [];
  const companions = found.companions ?? [];
  const add = (path: string, bits: number): void => {
    linking.edges.push({ from, to: { path, symbol: '' }, bits, line });
  };
  if (kind === 'entry' || kind === 'setup') {
    for (const path of [...files, ...companions]) add(path, kind === 'entry' ? Edge.publishes : Edge.sets_up);
    return;
  }
  for (const path of files) {
    if (path === linking.module.path && linking.semantics.modules.importsOwnPackage) continue;
    if (kind === 'mention') useWhole(linking, fact, path, 0);
    else if (kind === 'implied') add(path, Edge.imports | Flag.implied);
    else add(path, Edge.imports | typeOnly | (kind === 'reexport' ? Flag.reexport : 0));
    if (kind === 'bare' || kind === 'dynamic') add(path, Edge.names | typeOnly);
  }
  // `__mocks__/db.ts` may itself import `db`, which must not make the mock depend on itself.
  for (const path of companions) if (path !== linking.module.path) useWhole(linking, fact, path, 0);
}

const USES = kindSet('calls', 'references', 'extends', 'implements');

/**
 * For languages in which naming a declaration brings in its file without an import, as within a Go package. It reads
 * the edges of references, so it runs after those are linked.
 */
export function loadWhatIsUsed({ edges, module }: Linking): void {
  const loaded = new Set([module.path]);
  for (const { to, bits, line } of edges.slice()) {
    if (!('path' in to) || loaded.has(to.path) || bits & Flag.possible) continue;
    const kind = bits & KIND_MASK;
    if (USES.has(kind))
      edges.push({ from: '', to: { path: to.path, symbol: '' }, bits: Edge.imports | Flag.implied, line });
    if (USES.has(kind) || kind === Edge.imports) loaded.add(to.path);
  }
}

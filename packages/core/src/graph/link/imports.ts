// Imports to edges between files.
import { globMatcher } from '../../files/globs.js';
import { folderOf, nameOf, stemOf } from '../../files/paths.js';
import type { ImportFact } from '../../languages/facts.js';
import { Edge, Flag, KIND_MASK, kindSet } from '../edges.js';
import { resolveSpecifier } from './exports.js';
import type { Linking } from './linking.js';
import { useModule } from './references.js';

/** Loads a file that no import statement names, and may use all of it. */
function useWhole(linking: Linking, { from = '', line, typeOnly }: ImportFact, path: string, flags: number): void {
  const bits = flags | (typeOnly ? Flag.typeOnly : 0);
  linking.edges.push({ from, to: { path, symbol: '' }, bits: Edge.imports | Flag.implied | bits, line });
  useModule(linking, { from, line, bits: Edge.references | bits }, { kind: 'module', files: [path] });
}

function linkPattern(linking: Linking, fact: ImportFact): void {
  const { world, module } = linking;
  const [, fixed = '', open = ''] = /^((?:[^*{?[\\]*\/)?)(.*)$/s.exec(fact.specifier) ?? [];
  const folder = world.join(fixed.startsWith('/') ? '' : folderOf(module.path), fixed);
  // A computed part may hold slashes.
  const matches = globMatcher([open, ...(open.startsWith('*{') ? [`**/${open}`] : [])]);
  for (const path of world.filesUnder(folder)) {
    const isMatch = path !== module.path && matches(path.slice(folder ? folder.length + 1 : 0));
    if (isMatch) useWhole(linking, fact, path, Flag.possible);
  }
}

function noteUnresolved(
  linking: Linking,
  { specifier, kind, line }: ImportFact,
  isMissing: boolean,
  hint?: string,
): void {
  if (kind === 'entry' || kind === 'setup' || kind === 'mention' || kind === 'implied') return;
  const reason = `imports '${specifier}', which ${isMissing ? 'does not resolve' : 'is no declared package'}`;
  // A relative path means no file that exists. Anything else may be an alias for a file of that name.
  if (hint) linking.unknowns.push({ line, reason, scope: 'project', hint });
  else if (specifier.startsWith('.') || linking.rules) linking.unknowns.push({ line, reason, scope: 'file' });
  else
    linking.unknowns.push({
      line,
      reason: `${reason} (an alias can be set in cograph.json)`,
      scope: 'project',
      hint: stemOf(nameOf(specifier)),
    });
}

export function linkImport(linking: Linking, fact: ImportFact): void {
  const { specifier, kind, line, from = '' } = fact;
  if (kind === 'pattern') {
    linkPattern(linking, fact);
    return;
  }
  const found = resolveSpecifier(linking.world, linking.module, specifier, kind);
  if (found.kind !== 'files') {
    if (found.kind === 'missing') noteUnresolved(linking, fact, true);
    else if (found.undeclared) noteUnresolved(linking, fact, false, found.hint);
    return;
  }
  const typeOnly = fact.typeOnly ? Flag.typeOnly : 0;
  const companions = found.companions ?? [];
  const add = (path: string, bits: number): void => {
    linking.edges.push({ from, to: { path, symbol: '' }, bits, line });
  };
  if (kind === 'entry' || kind === 'setup') {
    for (const path of [...found.files, ...companions]) add(path, kind === 'entry' ? Edge.publishes : Edge.sets_up);
    return;
  }
  for (const path of found.files) {
    if (path === linking.module.path && linking.rules) continue;
    if (kind === 'mention') useWhole(linking, fact, path, 0);
    else if (kind === 'implied') add(path, Edge.imports | Flag.implied);
    else add(path, Edge.imports | typeOnly | (kind === 'reexport' ? Flag.reexport : 0));
    if (kind === 'bare' || kind === 'dynamic') add(path, Edge.names | typeOnly);
  }
  for (const path of companions) useWhole(linking, fact, path, 0);
}

const USES = kindSet('calls', 'references', 'extends', 'implements');

/** Call once the references are linked. */
export function loadWhatIsUsed({ edges, module }: Linking): void {
  const loaded = new Set([module.path]);
  for (const { to, bits, line } of edges.slice()) {
    if (!('path' in to) || loaded.has(to.path) || bits & Flag.possible) continue;
    const kind = bits & KIND_MASK;
    if ((1 << kind) & USES)
      edges.push({ from: '', to: { path: to.path, symbol: '' }, bits: Edge.imports | Flag.implied, line });
    if ((1 << kind) & USES || kind === Edge.imports) loaded.add(to.path);
  }
}

// Code that is named in a string, a config or a template.

import { stemOf } from '../../files/paths.js';
import { languageOf } from '../../frameworks/registry.js';
import { Tie } from '../../index/graph/file-graph.js';
import type { Snapshot } from '../../index/snapshot.js';
import type { StoredMention } from '../../index/store/mentions.js';
import { FileFlag } from '../../index/store/schema.js';
import type { IndexedSymbol } from '../../index/store/symbols.js';
import { Edge } from '../../model/edges.js';
import { ANY_HOLDER } from '../../model/mentions.js';
import { once } from '../../support/lazy.js';
import { isPublished } from '../impact/core-files.js';
import { isInert } from '../tests/governed.js';
import { lastNameOf, mentionFinder } from './mentions.js';
import type { Opening } from './opening.js';
import { hasUser, usersOf } from './usage.js';

/** A symbol as a mention is held against it. It may be one that a change has removed. */
export interface Named extends Pick<IndexedSymbol, 'path' | 'name' | 'kind'> {
  /** No code may call it, not even a test. */
  isNeverNamed(): boolean;
  /** A manifest offers it to other projects. */
  isPublic(): boolean;
  isUsedIn(fileId: number): boolean;
}

/** `sendMail` and `send_mail` seldom stand in a text by chance, but `send` does. */
const isDistinctive = (name: string): boolean => /[a-z\d][A-Z]|[a-z\d]_[a-z]/.test(name);

function isMeant(snapshot: Snapshot, mention: StoredMention, symbol: Named): boolean {
  const { place, name, qualifier, fileId, path } = mention;
  const owner = symbol.name.split('.').at(-2);
  if (qualifier === ANY_HOLDER) return languageOf(symbol.path)?.compilesMarkup === true;
  if (symbol.kind === 'interface' || symbol.kind === 'type') return false;
  if (qualifier) {
    if (place === 'template') return owner !== undefined;
    const holder = qualifier.slice(qualifier.search(/[^./:]*$/));
    return owner ? holder === owner : stemOf(symbol.path).split('/').includes(holder);
  }
  // A manifest's plain words are the names of packages and scripts.
  if (snapshot.file(fileId).flags & FileFlag.governs) return false;
  if (/^(default|main|init)$/.test(name) || (symbol.kind === 'property' && !isDistinctive(name))) return false;
  if (symbol.isNeverNamed() && !symbol.isPublic()) return true;
  const isAccountedFor = path === symbol.path || symbol.isUsedIn(fileId);
  if (!isDistinctive(name) || isAccountedFor || symbol.kind === 'property' || symbol.kind === 'variable') return false;
  // Code is full of strings such as 'onError' and 'toString', which are keys of whatever object is at hand.
  return place !== 'string' || (!owner && !symbol.isPublic() && languageOf(path) === languageOf(symbol.path));
}

/** Whether a framework has read that line, or that template, so that the graph has what it means. */
function isExplained(snapshot: Snapshot, { fileId, line, place }: StoredMention): boolean {
  const graph = snapshot.graph();
  return graph.outgoing
    .of(fileId)
    .some((edge) => place === 'template' || (graph.kind(edge) === Edge.explains && graph.line(edge) === line));
}

export function mentionOpenings(snapshot: Snapshot, symbol: Named, mentions: readonly StoredMention[]): Opening[] {
  return mentions
    .filter(
      (mention) => isMeant(snapshot, mention, symbol) && !isInert(mention.path) && !isExplained(snapshot, mention),
    )
    .map(({ path, line, place }) => ({
      path,
      line,
      code: 'named_in_text',
      paths: [symbol.path, path],
      finding: () => `names ${symbol.name} in a ${place}`,
    }));
}

const isPublic = (snapshot: Snapshot, { exported, fileId }: IndexedSymbol): boolean =>
  exported === 1 && [...snapshot.fileGraph().closure([fileId], Tie.reexports)].some((id) => isPublished(snapshot, id));

function isNeverNamed(snapshot: Snapshot, node: number): boolean {
  const graph = snapshot.graph();
  const bases = graph.outgoingOfKind(node, Edge.overrides).map((edge) => graph.to(edge));
  return ![node, ...bases].some((named) => hasUser(snapshot, named));
}

/** By node. */
export function mentionedOpenings(snapshot: Snapshot, nodes: readonly number[]): Map<number, Opening[]> {
  const graph = snapshot.graph();
  const symbols = nodes.filter((node) => graph.containerEdge(node) >= 0);
  const names = symbols.map((node) => lastNameOf(snapshot, node));
  const mentionsOf = mentionFinder(snapshot, new Set(names));
  const openings = new Map<number, Opening[]>();
  for (const [at, node] of symbols.entries()) {
    const name = names[at] as string;
    const neverNamed = once(() => isNeverNamed(snapshot, node));
    // `isMeant` takes a name without a qualifier for no other symbol.
    const found = mentionsOf(name, graph.fileOf(node), () => isDistinctive(name) || neverNamed());
    if (found.length === 0) continue;
    const users = once(() => new Set(usersOf(snapshot, node).map((edge) => graph.ownerOf(edge))));
    const named: Named = {
      path: snapshot.file(graph.fileOf(node)).path,
      name: snapshot.nameOf(node),
      kind: snapshot.symbols.kindOf(node) as Named['kind'],
      isNeverNamed: neverNamed,
      isPublic: once(() => isPublic(snapshot, snapshot.symbols.byId(node) as IndexedSymbol)),
      isUsedIn: (id) => users().has(id),
    };
    openings.set(node, mentionOpenings(snapshot, named, found));
  }
  return openings;
}

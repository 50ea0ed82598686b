// Joins the code that asks for a named node to the code that serves it.

import { foldersAbove, joinPath } from '../../files/paths.js';
import { Edge, Flag } from '../../model/edges.js';
import type { NodeFact } from '../../model/named-nodes.js';
import { providerKey, providerOf } from '../../model/named-nodes.js';
import type { Linking } from '../linking.js';
import type { World } from '../world.js';

export function linkNamedNodes({ world, module, edges }: Linking, facts: readonly NodeFact[]): void {
  for (const fact of facts) {
    const { role, kind, name, from, line } = fact;
    if (!isSwitchedOn(world, module.path, fact.dependency)) continue;
    edges.push({ from, to: { named: kind, name }, bits: Edge[role], line });
    if (role === 'provides') continue;
    for (const { path, value } of world.providers(providerKey(fact))) {
      const provider = providerOf(value);
      // Only the name ties the two together, and two buses may each have an event of that name.
      const bits = Edge.calls | Flag.possible;
      if (isSwitchedOn(world, path, provider.dependency))
        edges.push({ from, to: { path, symbol: provider.from }, bits, line });
    }
  }
}

/** Whether what a framework said of a file counts: it named no `dependency`, or a manifest above the file lists that. */
export function isSwitchedOn(world: World, path: string, dependency: string | undefined): boolean {
  if (dependency === undefined) return true;
  const { manifests = [], dependencyLists = [] } = world.module(path)?.language ?? {};
  const lists = (manifest: string): boolean =>
    world.has(manifest) && (world.read(manifest) ?? '').split(/[^\w@./-]+/).includes(dependency);
  return foldersAbove(path).some((folder) =>
    world.memo(`${folder} ${manifests} lists ${dependency}`, () =>
      [...manifests, ...dependencyLists].some((name) => lists(joinPath(folder, name))),
    ),
  );
}

// A page gets passed on, so what people wrote is masked before it goes in.
import type { MemoryItem } from '@cograph/core';
import { maskSecrets } from '@cograph/core/internal';
import type { PageData } from '@cograph/viewer';

/** Relations find an entity by its name, so two names that differ only in a secret must still differ once masked. */
function nameMasker(): (name: string) => string {
  const hidden = new Map<string, string>();
  return (name) => {
    const masked = maskSecrets(name);
    if (masked !== name && !hidden.has(name)) hidden.set(name, `${masked} (${hidden.size + 1})`);
    return hidden.get(name) ?? name;
  };
}

export function withoutSecrets(data: PageData): PageData {
  const { impact, memories, relations } = data;
  const maskName = nameMasker();
  const maskMemory = ({ name, content, tags, ...rest }: MemoryItem): MemoryItem => ({
    ...rest,
    name: maskName(name),
    content: maskSecrets(content),
    tags: tags.map(maskSecrets),
  });
  return {
    ...data,
    impact: impact && {
      ...impact,
      memories: impact.memories.map(maskMemory),
      // A webhook's path may hold its token.
      routes: impact.routes.map((route) => ({ ...route, path: maskSecrets(route.path) })),
      // A reason may quote the source, such as an import from an address.
      unknowns: impact.unknowns.map((unknown) => ({ ...unknown, reason: maskSecrets(unknown.reason) })),
    },
    memories: memories.map((memory) => ({ ...maskMemory(memory), type: maskSecrets(memory.type) })),
    relations: relations.map(({ from, to, relationType }) => ({
      from: maskName(from),
      to: maskName(to),
      relationType: maskSecrets(relationType),
    })),
  };
}

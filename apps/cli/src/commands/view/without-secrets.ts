// A page gets passed on, so what people wrote is masked before it goes in.
import type { MemoryItem } from '@cograph/core';
import { maskSecrets } from '@cograph/core/internal';
import type { PageData, PageImpact } from '@cograph/viewer';

/** Relations find an entity by its name, so two names that differ only in a secret must still differ once masked. */
function nameMasker(): (name: string) => string {
  const hidden = new Map<string, string>();
  return (name) => {
    const masked = maskSecrets(name);
    if (masked !== name && !hidden.has(name)) hidden.set(name, `${masked} (${hidden.size + 1})`);
    return hidden.get(name) ?? name;
  };
}

/** A webhook's path may hold its token, and an inline handler is named by that path wherever the answer mentions it. */
function withoutSecretPaths(impact: PageImpact): PageImpact {
  const paths = [...impact.routes.map(({ path }) => path), ...impact.elsewhere.map(({ via }) => via)];
  if (paths.every((path) => maskSecrets(path) === path)) return impact;
  return JSON.parse(JSON.stringify(impact), (_, value: unknown) =>
    typeof value === 'string' && value.includes('/') ? maskSecrets(value) : value,
  ) as PageImpact;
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
      ...withoutSecretPaths(impact),
      memories: impact.memories.map(maskMemory),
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

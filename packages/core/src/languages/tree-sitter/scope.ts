import type { Chain, Walk } from './walk.js';

/** Names in a block, for languages where a name is declared before it is used. */
export class Scope {
  private readonly names = new Map<string, Chain>();

  constructor(private readonly outer?: Scope) {}

  bind(name: string, chain: Chain): void {
    this.names.set(name, chain);
  }

  own(name: string): Chain | undefined {
    return this.names.get(name);
  }

  find(name: string): Chain | undefined {
    return this.names.get(name) ?? this.outer?.find(name);
  }
}

export interface ScopedWalk extends Walk {
  scope: Scope;
}

export function inBlock<T>(walk: ScopedWalk, work: () => T): T {
  const outer = walk.scope;
  walk.scope = new Scope(outer);
  const result = work();
  walk.scope = outer;
  return result;
}

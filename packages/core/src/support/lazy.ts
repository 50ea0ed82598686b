import { createRequire } from 'node:module';

export const requireModule = createRequire(import.meta.url);

/** A CommonJS dependency that loads on first use, to keep start-up light. */
export function lazyModule<Module>(name: string): () => Module {
  let loaded: Module | undefined;
  return () => {
    loaded ??= requireModule(name) as Module;
    return loaded;
  };
}

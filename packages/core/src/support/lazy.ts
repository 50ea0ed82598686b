import { createRequire } from 'node:module';

export const requireModule = createRequire(import.meta.url);

/** Computes on the first call, and gives the same value after that. */
export function once<Value>(compute: () => Value): () => Value {
  let value: Value | undefined;
  return () => {
    value ??= compute();
    return value;
  };
}

/** A CommonJS dependency that loads on first use, to keep start-up light. */
export const lazyModule = <Module>(name: string): (() => Module) => once(() => requireModule(name) as Module);

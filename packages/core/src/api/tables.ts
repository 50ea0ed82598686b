import { sideEffects } from '../analysis/data/effects.js';
import { listTables } from '../analysis/data/list-tables.js';
import { resolveTargetOrRoute } from '../search/routes/targets.js';
import type { ProjectParts } from './parts.js';
import type { TablesMethods } from './types/data.js';

export function tablesMethods({ read, options }: ProjectParts): TablesMethods {
  return {
    tables: (name, call) => read((snapshot) => listTables(snapshot, name), call),
    effects: (target, call) =>
      read((snapshot) => sideEffects(snapshot, resolveTargetOrRoute(snapshot, target, options.cwd)), call),
  };
}

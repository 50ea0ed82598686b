import { sideEffects } from '../analysis/data/effects.js';
import { listTables } from '../analysis/data/list-tables.js';
import { resolveTargetOrRoute } from '../search/routes/targets.js';
import type { ProjectParts } from './parts.js';
import type { TablesMethods } from './types/data.js';

export function tablesMethods({ read, readAcross, options }: ProjectParts): TablesMethods {
  return {
    tables(name, call) {
      if (name === undefined) return read((snapshot) => listTables(snapshot), call);
      return readAcross((snapshot, across) => {
        const answer = listTables(snapshot, name);
        return across?.withSharers(across.view.system, answer) ?? answer;
      }, call);
    },
    effects: (target, call) =>
      read((snapshot) => sideEffects(snapshot, resolveTargetOrRoute(snapshot, target, options.cwd)), call),
  };
}

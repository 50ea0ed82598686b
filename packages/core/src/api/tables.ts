import { type SideEffects, sideEffects } from '../analysis/data/effects.js';
import type { TablesAnswer } from '../analysis/data/table-usage.js';
import { listTables } from '../analysis/data/table-usage.js';
import { resolveTarget } from '../index/targets.js';
import type { CallOptions } from '../support/progress.js';
import type { ProjectParts } from './parts.js';

export interface TablesMethods {
  /** The readers and writers of one database table, named as in SQL or by its model, or of all of them. */
  tables(name?: string, call?: CallOptions): Promise<TablesAnswer>;
  /** What a file, folder or symbol does outside the process, by itself and through what it calls and loads. */
  effects(target: string, call?: CallOptions): Promise<SideEffects>;
}

export function tablesMethods({ read, options }: ProjectParts): TablesMethods {
  return {
    tables: (name, call) => read((snapshot) => listTables(snapshot, name), call),
    effects: (target, call) =>
      read((snapshot) => sideEffects(snapshot, resolveTarget(snapshot, target, options.cwd)), call),
  };
}

// What frameworks say of the project on each side of a diff.

import type { Placed } from '../../link/join/placed.js';
import { linkFile } from '../../link/link-file.js';
import { definitionKeys } from '../../link/lookups.js';
import type { Statement } from '../../model/wiring.js';
import { compareText } from '../../support/collections.js';
import type { Sides } from './check.js';
import type { State } from './state.js';

export interface Wiring {
  before: Placed[];
  after: Placed[];
}

/** `asking` are the files whose lookups differ between the index and either side. */
export function wiringOf({ snapshot, outside, before, after }: Sides, asking: readonly string[]): Wiring {
  const { facts, byPath } = snapshot;
  const stored = new Map(facts.statements());
  const statementsIn = ({ world, overlay, body }: State): Placed[] => {
    // A prefix may be a constant in another file.
    const keys = [...overlay].flatMap(([path, version]) =>
      definitionKeys(path, version?.facts?.sites.definitions ?? [], facts.definitions(byPath.get(path)?.id)),
    );
    const readers = facts.filesAsking(new Set(keys)).map((id) => snapshot.file(id).path);
    const all = new Map<string, Statement[]>(stored);
    for (const path of new Set([...overlay.keys(), ...[...asking, ...readers].filter((one) => stored.has(one))])) {
      const code = body(path);
      all.set(path, code ? linkFile(world, path, code).statements : []);
    }
    return [...all]
      .sort(([a], [b]) => compareText(a, b))
      .flatMap(([file, own]) => own.map((one) => ({ ...one, file })));
  };
  const theirs = outside?.statements ?? [];
  return { before: [...statementsIn(before), ...theirs], after: [...statementsIn(after), ...theirs] };
}

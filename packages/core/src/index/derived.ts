// Values that are worked out from the index and kept from one snapshot to the next. Read one with `snapshot.get`.

import type { Delta } from './delta.js';
import { addToDelta, emptyDelta, touchedFiles } from './delta.js';
import type { Snapshot } from './snapshot.js';

export interface Derived<Value> {
  build(snapshot: Snapshot): Value;
  /**
   * Brings a value up to date with all that changed since it was last read. It may alter the value and return that.
   * Undefined has it built again. The result must be what `build` would give.
   */
  update(value: Value, delta: Delta, snapshot: Snapshot): Value | undefined;
}

/** A value that is kept until a change that `isAltered` picks, such as `altersGraph`, and then built again. */
export function keptUnless<Value>(
  isAltered: (delta: Delta) => boolean,
  build: Derived<Value>['build'],
): Derived<Value> {
  return { build, update: (value, delta) => (isAltered(delta) ? undefined : value) };
}

/** A value that any update may alter, since it rests on more than a `Delta` tells: configs outside the index, git. */
export const perSnapshot = <Value>(build: Derived<Value>['build']): Derived<Value> => keptUnless(() => true, build);

/** By a file's id, what its text alone decides. The reader fills it, and an entry goes when its file is touched. */
export function keptByFile<Value>(): Derived<Map<number, Value>> {
  return {
    build: () => new Map(),
    update(kept, delta) {
      for (const id of touchedFiles(delta)) kept.delete(id);
      return kept;
    },
  };
}

/** The derived values of one open index. */
export class DerivedValues {
  /** `pending` is what has changed since the value was last read. An update costs nothing until then. */
  private readonly entries = new Map<Derived<unknown>, { value: unknown; pending?: Delta }>();

  advance(delta: Delta): void {
    for (const entry of this.entries.values()) {
      entry.pending ??= emptyDelta();
      addToDelta(entry.pending, delta);
    }
  }

  /** The value as it was last read, if it ever was. */
  peek<Value>(derived: Derived<Value>): Value | undefined {
    return this.entries.get(derived)?.value as Value | undefined;
  }

  get<Value>(derived: Derived<Value>, snapshot: Snapshot): Value {
    const entry = this.entries.get(derived);
    if (entry && !entry.pending) return entry.value as Value;
    // An update that throws may leave its value half changed.
    this.entries.delete(derived);
    const updated = entry?.pending && derived.update(entry.value as Value, entry.pending, snapshot);
    const value = updated ?? derived.build(snapshot);
    this.entries.set(derived, { value });
    return value;
  }
}

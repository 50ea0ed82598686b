import { nameOf } from '../../files/paths.js';

export interface JvmClass {
  /** As the JVM has it: `a.Outer$Inner`. */
  name: string;
  /** A runner can make one by itself: it is neither abstract nor an inner class. */
  isRunnable: boolean;
  /** It is `@Nested`, and runs with the class around it and with that one's heirs. */
  isNested: boolean;
  /** For an annotation: it marks a test. */
  hasTests: boolean;
  /** As they are written, with those of its `@Nested` classes. */
  bases: string[];
  /** Annotations that may mark a test, though their names do not say so. */
  marks: string[];
}

/** A file of any language of the JVM provides its classes under this key, as JSON. Main code that cannot hand tests down does not. */
export const classesKey = (path: string): string => `jvm classes ${nameOf(path)}`;

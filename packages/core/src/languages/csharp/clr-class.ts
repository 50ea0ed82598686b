/** A class that has tests, or may inherit some. */
export interface ClrClass {
  /** As the runtime has it: `Shop.Outer+Inner`. */
  name: string;
  isAbstract: boolean;
  hasTests: boolean;
  /** The last name of its first base, and that one's number of type arguments. */
  base?: [name: string, arity: number];
  /** It has code that a runner starts ahead of other classes' tests. */
  setsUpOthers: boolean;
}

/** A file provides those under this key, as JSON. */
export const classesKey = (path: string): string => `c# classes ${path}`;
/** The files with a class that `setsUpOthers`. */
export const SETUPS_KEY = 'c# test setups';

/** A name in a place that no language reads as code. Whatever reads that place may look the name up. */
export interface Mention {
  place: 'string' | 'config' | 'template';
  /** The last part of a dotted path. */
  name: string;
  /** All that stands before it: `app.tasks` for `app.tasks.send`. Empty for a bare name. */
  qualifier: string;
  line: number;
}

/** The qualifier of a name in markup that is compiled with the code, and so may mean any type or member of that name. */
export const ANY_HOLDER = '*';

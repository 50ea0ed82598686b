// An opening is a place where something that the graph cannot see may call the project's code.

import type { Unknown } from '../../api/types/unknowns.js';
import type { Role } from '../../frameworks/roles.js';

export interface Opening extends Omit<Unknown, 'reason'> {
  /** Goes on from the place, up to the guess: "list is handed to get (express)". It is worked out for the few that are shown. */
  finding(): string;
  role?: Role;
  /** The files whose loading may set it going. The first has the code that is called. With none, no test can. */
  paths: string[];
  /** The foreign package that has the code, if that is known. */
  module?: string;
  /** Loading those files sets nothing going. A test has to start the package itself, or to reach `through`. */
  isDormant?: boolean;
  /** Members of interfaces, whose callers may come here unseen, and classes whose users may. */
  through?: readonly number[];
  /** It leads to the change only through a request that the product's own code makes, as a screen does. */
  isRemote?: boolean;
  /** It is not the changed code that is called, but code that depends on it. */
  isUpstream?: boolean;
}

const GUESSES: Record<Role, string> = {
  route: 'a route handler or middleware: its clients are not in the graph, so search for its URL',
  listener: 'a listener: what raises its event is not in the graph, so search for the event’s name',
  job: 'a job: what starts it is not in the graph, so search for its name',
  command: 'a command: what runs it is not in the graph, so check scripts and docs',
  component: 'used by templates: those are not in the graph, so search them for its name',
  model: 'a model: the queries, templates and serializers that use it may not be in the graph',
  injected: 'made by a container: what it is injected into is not in the graph, so search for its type and name',
  setting: 'a setting: what reads it is not in the graph, so search for its name',
};

const WITHOUT_GUESS: Partial<Record<Unknown['code'], string>> = {
  route_without_client: 'so it is a route handler whose clients are not in the graph: search for its URL',
  named_in_text: 'so whatever reads this may call it: check what does',
  unimported_export: 'so a framework or a script may load it by its path, or it is dead: search for its file’s name',
  interface_only: 'so a container or a plug-in loader probably does: check the users of that interface',
};

export function unknownOf({ path, line, code, role, finding, isUpstream }: Opening): Unknown {
  const verdict = role
    ? `so it is probably ${GUESSES[role]}`
    : (WITHOUT_GUESS[code] ?? 'which may call it: check what that framework does with it');
  return { path, line, code, reason: `${isUpstream ? '(a dependent) ' : ''}${finding()}, ${verdict}` };
}

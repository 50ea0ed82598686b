// One file as a framework's `read` sees it, and all that a framework can say of it.

import type { NamedKind } from './edges.js';
import type { Expr } from './expr.js';
import type { ImportFact, SymbolFact } from './facts.js';
import type { Workspace } from './language.js';
import type { CascadeFact, ModelFact, Query } from './schema.js';
import type { CodePlace } from './sites.js';
import type { Given, SymbolRef, Traced, TracedCall, Tracer } from './traced.js';
import type { UnknownFact } from './unknowns.js';
import type { RequestTraits } from './wiring.js';

/** A call or a decorator. All but its place and its name are worked out when first read. */
export interface Call extends CodePlace {
  /** The last name of what is called: `get` for `app.get('/')`. */
  name: string;
  /** See `CallFact.on`. */
  on?: string;
  /** What the call gives. */
  readonly value: TracedCall;
  /** `app` in `app.get('/')`; absent for a plain function. */
  readonly receiver: Traced;
  /** What the receiver is by declared types alone, as those of a local variable or a cast, which its value lacks. */
  readonly receiverType: Traced;
  readonly args: Traced[];
  /** What is called, by declared types alone. It is quick, and mostly a symbol or something foreign. */
  readonly target: Traced;
  /** The argument of that name, or else the one at that position. */
  argument(keyword: string, position?: number): Traced;
}

/** A value whose making identifies a router, or a name of the framework's own choosing for one. */
export type RouterRef = Traced | string;

/** A path may write its parameters in any of the usual ways: `:id`, `{id}`, `{id:\d+}`, `<int:id>`, `*rest`. */
export interface RouteInput {
  router: RouterRef;
  /** One or a list, in any letter case. Without any it is `ANY`. */
  method?: Given | string[];
  path: Given;
  name?: string;
  keepsSlash?: boolean;
  /** A value, whose last function is the handler while those that wrap it are middleware; or a symbol. */
  handler: Traced | SymbolRef;
  middleware?: readonly (Traced | SymbolRef)[];
}

/** Something that code serves or asks for by name. The kind is the framework's to choose: `{ kind: 'event', name: 'paid' }`. */
export interface NamedNode {
  kind: NamedKind;
  name: Given;
}

/**
 * A statement that is made at a call also says that the framework is understood there, so what the call is given no
 * longer makes answers incomplete. One whose URL, path or name comes from a parameter is made anew for each caller.
 */
export interface Wiring {
  /** An application that `ignoresCase` serves `/users` at `/Users` too. */
  router(router: RouterRef, options?: { prefix?: Given; isApp?: boolean; ignoresCase?: boolean }): void;
  sameRouter(one: RouterRef, other: RouterRef): void;
  /** With `replacesPrefix`, the child's own prefix does not count here. */
  mount(
    place: CodePlace,
    parent: RouterRef,
    child: RouterRef,
    options?: { prefix?: Given; namespace?: string; replacesPrefix?: boolean },
  ): void;
  /** The handler then runs for those who request the route, and no longer for those who merely set it up. */
  route(place: CodePlace, route: RouteInput): void;
  /** It runs ahead of every route of the router and of those mounted on it, or of those below a prefix. */
  middleware(place: CodePlace, router: RouterRef, code: readonly (Traced | SymbolRef)[], prefix?: Given): void;
  request(place: CodePlace, request: { method?: Given; url: Given } & RequestTraits): void;
  /** As `route`, for any other named thing. Without `provider`, the symbol at `place` serves it. */
  provide(node: NamedNode, place: CodePlace, provider?: Traced | SymbolRef): void;
  /** The symbol at `place` may call each provider. With `isCertain` it surely does, if there is only one. */
  consume(node: NamedNode, place: CodePlace, options?: { isCertain?: boolean }): void;
  /** The code at `place`, in this file or the one named there, uses a symbol, or any member of that name in a family. */
  use(
    place: CodePlace & { path?: string },
    used: SymbolRef | { family: string; name: string },
    options?: { isCall?: boolean; isPossible?: boolean },
  ): void;
  /** That line names or makes this code only to register it, and runs none of it. */
  register(place: CodePlace, code: SymbolRef): void;
  /** The symbol at `place` is a model. Its fields' symbols are then explained, unless others may read them too. */
  model(place: CodePlace, model: Omit<ModelFact, keyof CodePlace>, options?: { hasOtherReaders?: boolean }): void;
  /** A table's name that comes from a parameter is followed to each caller, and one that is not known is an unknown. */
  query(place: CodePlace, query: Query<Given>): void;
  /** For a migration that gives a table such a key. A model says so in its relation. */
  cascade(table: string, key: CascadeFact): void;
  /** The framework runs this member of the file whenever its class is used. */
  runsWithClass(member: string): void;
  /** All that the framework does with what this call is given, or with the names in this line's strings, has been said. */
  explain(place: CodePlace): void;
  /** All the ways in which the framework comes to this symbol of the file, and to its members, have been said. */
  explainSymbol(symbol: string): void;
  /** Says that something here could not be read, for the answers that it may bear on. */
  unknown(unknown: UnknownFact): void;
}

export interface FrameworkFile extends Tracer, Wiring {
  path: string;
  /** The name of its language. */
  language: string;
  isTest: boolean;
  symbols: readonly Pick<SymbolFact, 'name' | 'parent' | 'kind' | 'startLine' | 'endLine'>[];
  imports: readonly ImportFact[];
  /** Both are in the order of the source. */
  calls: readonly Call[];
  decorators: readonly Call[];
  /** What hooks left in the file's facts, for what calls do not show, such as an assignment. */
  notes?: Record<string, unknown>;
  /** What an expression in those stands for, by declared types alone. */
  typed(expr: Expr): Traced;
  /** The project's other files. Ask about them through this alone, so that an edit there has this file read again. */
  workspace: Workspace;
  /** The folder of the nearest manifest above the file. */
  packageFolder(): string;
  /** Whether a manifest above the file lists a package. */
  dependsOn(name: string): boolean;
  /** The file that an import of this specifier would mean here. */
  resolve(specifier: string): string | undefined;
}

/** What the frameworks of a language add to linking. */
export interface FrameworkReader {
  read(file: FrameworkFile): void;
  valueOfCall(call: TracedCall, name: string, tracer: Tracer): Traced | undefined;
}

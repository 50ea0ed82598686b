// Where a framework can take part in reading TypeScript. Most need none of this: see `Framework.read`.

import type { Expr } from '../../model/expr.js';
import type { FileFacts } from '../../model/facts.js';
import { firstDefined, pushTo } from '../../support/collections.js';
import type { Ts } from './compiler.js';
import type { FileContext } from './extract/context.js';

/** A call, with the symbol that it stands in. */
export interface CallSite {
  file: FileContext;
  from: string;
  call: Ts.CallExpression;
  /** The method's name; empty for a call of anything but a member. */
  method: string;
  /** What the method is called on, or else what is called. */
  receiver: Ts.Node;
  /** Where its line is read from. */
  at: Ts.Node;
}

/** Returns true when the call is certainly its own, so that no later framework reads it too. */
export type CallReader = (site: CallSite) => unknown;

export interface TypeScriptHooks {
  /** Readers for the calls of particular methods, whose names are separated by white space. */
  methods?: readonly [names: string, read: CallReader][];
  /** Sees each call with arguments whose method has no reader. */
  otherCall?: CallReader;
  /** Sees each string and template outside a type. */
  text?(file: FileContext, node: Ts.StringLiteralLike | Ts.TemplateExpression, from: string): void;
  /** The table that an expression defines, as `pgTable('users', …)` does. */
  definedTable?(file: FileContext, node: Ts.Node): string | undefined;
  /** What a call of one of its functions gives, where that has members of the project's, as `inject(Store)` does. */
  resultOfCall?(file: FileContext, call: Ts.CallExpression): Expr | undefined;
  /** The fields that a class has from one of its base classes, where the type arguments say what they hold. */
  inheritedFields?(file: FileContext, base: Ts.ExpressionWithTypeArguments): [name: string, value: Expr][] | undefined;
  /** The names of the methods that it calls on any class, with no code of the project naming them. */
  lifecycleMethods?: RegExp;
  /** Its decorators that only wrap a member. Any other may register the member, to be called unseen. */
  inertDecorators?: RegExp;
  /** Its comments that change how a file is run, from the `@` on. They count in the file's fingerprint. */
  directives?: RegExp;
  /** Whether a statement at the top of a source file holds tests. */
  isInSourceTest?(statement: Ts.Statement): boolean;
  /** Whether a file is one of its configs, in which it says itself what each path means. */
  isConfig?(path: string): boolean;
  /** Whether a file is a test, by its path. */
  isTest?(path: string): boolean;
  /** Runs once the file has been read. */
  finish?(file: FileContext): void;
}

/** The same for the JSON files that name source files. */
export interface ManifestHooks {
  finish(facts: FileFacts, path: string, text: string, json: Record<string, unknown>): void;
}

/** The hooks of all frameworks, sorted for the walk, which consults them at every call and string. */
export interface Hooks {
  all: readonly TypeScriptHooks[];
  byMethod: Map<string, CallReader[]>;
  otherCall: CallReader[];
  text: NonNullable<TypeScriptHooks['text']>[];
  /** Matches each comment that changes how a file is compiled or run. */
  directive: RegExp;
}

export function sortHooks(all: readonly TypeScriptHooks[]): Hooks {
  const byMethod = new Map<string, CallReader[]>();
  for (const [names, read] of all.flatMap(({ methods = [] }) => methods))
    for (const name of names.split(/\s+/)) pushTo(byMethod, name, read);
  const tags = [/jsx\w*(?= )|ts-nocheck|flow\b(?!\/)/, ...all.flatMap(({ directives }) => directives ?? [])];
  return {
    all,
    directive: new RegExp(`@(?:${tags.map(({ source }) => source).join('|')})[^\\n*]*|/// *<reference.*`, 'g'),
    byMethod,
    otherCall: all.flatMap(({ otherCall }) => otherCall ?? []),
    text: all.flatMap(({ text }) => text ?? []),
  };
}

export const definedTable = (file: FileContext, node: Ts.Node): string | undefined =>
  firstDefined(file.hooks.all, (hooks) => hooks.definedTable?.(file, node));

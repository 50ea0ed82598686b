// The places where the project gives its code to other code, which may then call it: a decorator, a base class, an argument.

import type { Expr } from './expr.js';
import type { CodePlace } from './sites.js';

/** A decorator, or a call with arguments that may be code. Only the linker can tell whose the callee is. */
export interface HandoverFact extends CodePlace {
  kind: 'decorator' | 'argument';
  /** As it is written, without its receiver. */
  name: string;
  callee: Expr;
  /** The first argument, if that is a string: a route's path, an event's name. */
  label?: string;
  /** The arguments, and what lists, objects and calls among them hold. */
  values: Expr[];
}

/** The foreign code that is given something. */
export interface Receiver {
  kind: 'decorator' | 'argument' | 'base';
  /** A package or a module, `global`, or empty if it is not known. */
  module: string;
  /** The path from there: `Router.get`. */
  name: string;
  label?: string;
}

/** The name of its node in the graph. */
export const receiverName = ({ kind, module, name, label }: Receiver): string =>
  JSON.stringify([kind, module, name, label ?? '']);

export function receiverNamed(text: string): Receiver {
  const [kind, module, name, label] = JSON.parse(text) as [Receiver['kind'], string, string, string];
  return { kind, module, name, label: label || undefined };
}

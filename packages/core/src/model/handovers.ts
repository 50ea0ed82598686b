// The places where the project gives its code to other code, which may then call it: a decorator, a base class, an argument.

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

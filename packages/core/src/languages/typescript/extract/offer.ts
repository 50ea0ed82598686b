// Hands the calls and strings that the walk meets to the frameworks' hooks.

import type { Ts } from '../compiler.js';
import type { CallSite } from '../hooks.js';
import type { Walk } from './references.js';
import { memberAccess, uncast } from './syntax.js';

export function offerCall({ file, from }: Walk, call: Ts.CallExpression): void {
  const access = memberAccess(call.expression);
  const readers = access && file.hooks.byMethod.get(access.name);
  if (!readers && call.arguments.length === 0) return;
  const receiver = uncast(access?.receiver ?? call.expression);
  const site: CallSite = { file, from, call, method: access?.name ?? '', receiver, at: access?.at ?? call };
  for (const read of readers ?? file.hooks.otherCall) if (read(site) === true) return;
}

export function offerText({ file, from }: Walk, node: Ts.StringLiteralLike | Ts.TemplateExpression): void {
  for (const read of file.hooks.text) read(file, node, from);
}

// A chain as text.
import type { ChainStep } from '@cograph/core';
import { STEP_VERBS } from '@cograph/core/internal';

/** `Cart.total calls round`. The next step's own path says where `round` is. */
export function stepPhrase({ symbol, kind, toPath, toSymbol, possible }: ChainStep): string {
  const verb = possible ? `may ${kind === 'calls' ? 'call' : 'use'}` : (STEP_VERBS[kind] ?? kind);
  return `${symbol || '(top level)'} ${verb} ${toSymbol || toPath}`;
}

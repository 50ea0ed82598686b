// A chain as text.
import type { ChainStep } from '@cograph/core';

const VERBS: Record<string, string> = {
  references: 'uses',
  names: 'imports',
  through: 'imports through',
  reexports: 're-exports',
  reads_table: 'reads',
  writes_table: 'writes',
  sets_up: 'runs',
  used: 'was bound to',
  contains: 'may run its member',
  shares_file: 'shares its file with',
};

/** `Cart.total calls round`. The next step's own path says where `round` is. */
export function stepPhrase({ symbol, kind, toPath, toSymbol, possible }: ChainStep): string {
  const verb = possible ? `may ${kind === 'calls' ? 'call' : 'use'}` : (VERBS[kind] ?? kind);
  return `${symbol || '(top level)'} ${verb} ${toSymbol || toPath}`;
}

import type { TeamStoreStatus } from '@cograph/core';

/** It may hold a password, so its value is never written or shown. */
export const MEMORY_URL = 'COGRAPH_MEMORY_URL';

export const teamStoreUrl = (): string | undefined => process.env[MEMORY_URL] || undefined;

export function unsentText({ state, unsent, heldBack }: TeamStoreStatus): string {
  const memories = (count: number): string => `${count.toLocaleString('en-US')} ${count === 1 ? 'memory' : 'memories'}`;
  const waiting = unsent
    ? `${memories(unsent)} unsent`
    : `nothing unsent${state === 'ok' ? '' : ' since the last sync'}`;
  return heldBack.length > 0 ? `${waiting}, ${memories(heldBack.length)} held back for a secret` : waiting;
}

// The driver's and the server's failures, as errors that say what to do. None keeps its cause, which may hold settings.
import { CographError, codeOf, messageOf } from '../../../support/errors.js';
import type { Address } from './address.js';

export const KEPT_HERE = 'Memory works as usual, and what is unsent is kept for the next sync.';

/** By the start of the SQLSTATE. These do not go away by themselves. */
const REMEDIES: [code: RegExp, remedy: string][] = [
  [/^28/, 'Check the user, the password and the sslmode in COGRAPH_MEMORY_URL.'],
  [/^3D000$/, 'Create the database, or correct its name in COGRAPH_MEMORY_URL.'],
  [/^42501$/, "Give the role the grants that the manual's page on the team store lists."],
  [/^25006$/, 'Name a server and a role that may write in COGRAPH_MEMORY_URL.'],
  [/CERT|^ERR_(?:TLS|SSL|OSSL)|^UNABLE_TO_/, 'Check the host, sslmode and sslrootcert in COGRAPH_MEMORY_URL.'],
];

export const lacksTls = (error: unknown): boolean => messageOf(error).includes('does not support SSL');

export function explain(error: unknown, { shown }: Address): CographError {
  if (error instanceof CographError) return error;
  const code = codeOf(error);
  // Trying each of a host's addresses ends in an error that has only a code.
  const cause = (messageOf(error) || code).replace(/[.\s]+$/, '');
  const remedy = lacksTls(error)
    ? 'Turn on TLS there, or lower sslmode in COGRAPH_MEMORY_URL.'
    : REMEDIES.find(([pattern]) => pattern.test(code))?.[1];
  if (remedy) return new CographError('INVALID_CONFIG', `The team store ${shown} cannot be used: ${cause}. ${remedy}`);
  return new CographError('BACKEND_UNAVAILABLE', `The team store ${shown} is unavailable: ${cause}. ${KEPT_HERE}`);
}

// `sslmode` as libpq means it. The driver's own reading differs: it has no fallback, and verifies under `require`.
import { existsSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import type { ConnectionOptions } from 'node:tls';
import { codeOf } from '../../../support/errors.js';
import { type Address, badUrl } from './address.js';

const DEFAULT_FILES = {
  sslrootcert: 'root.crt',
  sslcrl: 'root.crl',
  sslcert: 'postgresql.crt',
  sslkey: 'postgresql.key',
} as const;

/** The file that the URL names, or else libpq's default if that exists. */
function fileOf({ parameters }: Address, name: keyof typeof DEFAULT_FILES): Buffer | undefined {
  const folder = process.platform === 'win32' ? join('AppData', 'Roaming', 'postgresql') : '.postgresql';
  const path = parameters[name] ?? join(homedir(), folder, DEFAULT_FILES[name]);
  if (!parameters[name] && !existsSync(path)) return undefined;
  try {
    return readFileSync(path);
  } catch (error) {
    throw badUrl(`the file of its ${name}, ${path}, cannot be read (${codeOf(error)})`);
  }
}

function tlsOptions(address: Address): ConnectionOptions {
  const { sslMode, parameters } = address;
  const trustsSystem = parameters.sslrootcert === 'system';
  const ca = trustsSystem ? undefined : fileOf(address, 'sslrootcert');
  if (sslMode.startsWith('verify') && !ca && !trustsSystem) {
    const choices = "the file of the authority's certificate, or with verify-full sslrootcert=system";
    throw badUrl(`sslmode=${sslMode} needs sslrootcert: ${choices}`);
  }
  const cert = fileOf(address, 'sslcert');
  return {
    ca,
    crl: ca && fileOf(address, 'sslcrl'),
    ...(cert && { cert, key: fileOf(address, 'sslkey'), passphrase: parameters.sslpassword }),
    rejectUnauthorized: trustsSystem || ca !== undefined,
    ...(sslMode !== 'verify-full' && { checkServerIdentity: () => undefined }),
  };
}

/** The ways to connect, in the order in which they are tried. False is without TLS. */
export function waysToConnect(address: Address): (ConnectionOptions | false)[] {
  const { host, sslMode } = address;
  if (sslMode === 'disable' || host.startsWith('/')) return [false];
  const tls = tlsOptions(address);
  if (sslMode === 'allow') return [false, tls];
  return sslMode === 'prefer' ? [tls, false] : [tls];
}

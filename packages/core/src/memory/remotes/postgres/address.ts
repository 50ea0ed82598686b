// Reads a libpq URL. No error here quotes any part of it, since in a malformed URL any part may be the password.
import { CographError } from '../../../support/errors.js';

const SSL_MODES = ['disable', 'allow', 'prefer', 'require', 'verify-ca', 'verify-full'] as const;
const BINDINGS = ['disable', 'prefer', 'require'] as const;
const PARAMETERS = [
  'host',
  'port',
  'dbname',
  'user',
  'password',
  'sslmode',
  'sslrootcert',
  'sslcrl',
  'sslcert',
  'sslkey',
  'sslpassword',
  'channel_binding',
  'connect_timeout',
  'application_name',
  'options',
] as const;

export type SslMode = (typeof SSL_MODES)[number];
type Parameters = Partial<Record<(typeof PARAMETERS)[number], string>>;

export interface Address {
  /** Host, port and database: all that is ever shown or stored. */
  shown: string;
  /** A name, an IP address, or the folder of a Unix socket. */
  host: string;
  port: number;
  database: string;
  sslMode: SslMode;
  channelBinding: (typeof BINDINGS)[number];
  connectMs: number;
  parameters: Parameters;
}

const SHAPE =
  /^postgres(?:ql)?:\/\/(?:([^:/?]*)(?::([^/?]*))?@)?(\[[\da-f:.]+\]|[^:/?@]*)(?::(\d*))?(?:\/([^?@]*))?(?:\?(.*))?$/i;
const ENCODING = 'Write @, /, ?, & and % in a user or a password as %40, %2F, %3F, %26 and %25';
const CONNECT_SECONDS = '10';

export const badUrl = (problem: string): CographError =>
  new CographError('INVALID_CONFIG', `COGRAPH_MEMORY_URL cannot be used: ${problem}.`);

function decoded(text: string | undefined): string | undefined {
  try {
    const value = decodeURIComponent(text ?? '');
    if (!value.includes('\0')) return value || undefined;
  } catch (error) {
    if (!(error instanceof URIError)) throw error;
  }
  throw badUrl(`it has a % that stands for no character. ${ENCODING}`);
}

function parametersIn(query: string): Parameters {
  const parameters: Parameters = {};
  for (const pair of query.split('&').filter(Boolean)) {
    const [given, value] = pair.split(/=(.*)/);
    // As libpq does, for the sake of JDBC's URLs.
    if (pair === 'ssl=true') parameters.sslmode = 'require';
    else {
      const name = PARAMETERS.find((known) => known === given);
      if (!name || value === undefined)
        throw badUrl(`it has a parameter that is none of ${PARAMETERS.join(', ')}. ${ENCODING}`);
      if (value) parameters[name] = decoded(value);
    }
  }
  return parameters;
}

function oneOf<Choice extends string>(name: string, choices: readonly Choice[], value: string): Choice {
  const choice = choices.find((known) => known === value);
  if (!choice) throw badUrl(`${name} must be one of ${choices.join(', ')}`);
  return choice;
}

function wholeNumber(name: string, value: string, lowest: number, highest: number): number {
  if (/^\d+$/.test(value) && Number(value) >= lowest && Number(value) <= highest) return Number(value);
  throw badUrl(`its ${name} must be a number from ${lowest} to ${highest}`);
}

export function parseAddress(given: string): Address {
  const url = given.trim();
  if (/^\$\{[^}]*\}$/.test(url)) throw badUrl("it was passed on unexpanded, so the editor's environment lacks it");
  const match = SHAPE.exec(url);
  if (!match) throw badUrl(`it must look like postgres://user:password@host:5432/database. ${ENCODING}`);
  const [user, password, hostPart, portPart, dbname] = match.slice(1, 6).map(decoded);
  const parameters = { user, password, host: hostPart, port: portPart, dbname, ...parametersIn(match[6] ?? '') };
  const { sslmode, sslrootcert, channel_binding = 'prefer', connect_timeout = CONNECT_SECONDS } = parameters;
  const host = parameters.host?.replace(/^\[(.*)\]$/, '$1');
  const database = parameters.dbname ?? parameters.user;
  if (!host || host.includes(',')) throw badUrl('it must name one host');
  if (!database) throw badUrl('it must name a database');
  const port = wholeNumber('port', parameters.port ?? '5432', 1, 65_535);
  const sslMode = oneOf('sslmode', SSL_MODES, sslmode ?? (sslrootcert === 'system' ? 'verify-full' : 'prefer'));
  // Anybody can get a certificate from a public authority, so only the name in it proves anything.
  if (sslrootcert === 'system' && sslMode !== 'verify-full')
    throw badUrl('sslrootcert=system needs sslmode=verify-full');
  return {
    shown: `${host.includes(':') ? `[${host}]` : host}:${port}/${database}`,
    host,
    port,
    database,
    sslMode,
    channelBinding: oneOf('channel_binding', BINDINGS, channel_binding),
    connectMs: wholeNumber('connect_timeout', connect_timeout, 0, 86_400) * 1000,
    parameters,
  };
}

// One connection, made when it is first needed and again after any failure. Nothing is set beyond a transaction, so a
// pooler may stand in between.
import type { ConnectionOptions } from 'node:tls';
import type { Client } from 'pg';
import { codeOf, messageOf, throwIfAborted } from '../../../support/errors.js';
import { type Address, badUrl } from './address.js';
import { explain, lacksTls } from './failures.js';
import { waysToConnect } from './tls.js';

/** A network that has gone often says nothing. This is longer than a writer waits for its turn. */
const ANSWER_MS = 60_000;

/** A writer that has hung must not keep the team's turn. A commit must be on disk, whatever the server's default. */
const BEGIN_WRITING = `BEGIN ISOLATION LEVEL READ COMMITTED;
  SET LOCAL idle_in_transaction_session_timeout = '20s'; SET LOCAL lock_timeout = '45s'; SET LOCAL synchronous_commit = on`;

/** Between two reads a client may be backing up a large store. */
const BEGIN_READING = `BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY;
  SET LOCAL idle_in_transaction_session_timeout = '10min'`;

const hangUp = (client: Client): void => void client.connection.stream.destroy();

/** The driver binds the channel where it can, but never insists. */
function insistOnBinding(client: Client): () => void {
  const refusal = badUrl('it has channel_binding=require, and the server did not offer that');
  let isBound = false;
  const { connection } = client;
  const refuse = (): void => void connection.stream.destroy(refusal);
  // These come before the driver's own listeners, so the password is not sent.
  connection.on('authenticationCleartextPassword', refuse).on('authenticationMD5Password', refuse);
  connection.on('authenticationSASL', ({ mechanisms }: { mechanisms: string[] }) => {
    if (!client.ssl || !mechanisms.includes('SCRAM-SHA-256-PLUS')) refuse();
  });
  connection.on('authenticationSASLFinal', () => {
    isBound = true;
  });
  return () => {
    if (!isBound) throw refusal;
  };
}

/** Another way of connecting is no help when nothing answers. */
const isUnreachable = (error: unknown): boolean =>
  /^E(?:CONNREFUSED|NOTFOUND|AI_AGAIN|HOSTUNREACH|NETUNREACH|TIMEDOUT)$/.test(codeOf(error)) ||
  messageOf(error) === 'timeout expired';

export class Connection {
  readonly address: Address;
  private readonly signal: AbortSignal | undefined;
  private client?: Client;
  /** Why the connection ended while nothing was being asked. */
  private loss?: unknown;
  private inTransaction = false;

  constructor(address: Address, signal?: AbortSignal) {
    this.address = address;
    this.signal = signal;
  }

  async query<Row extends object>(text: string, values?: unknown[]): Promise<Row[]> {
    const { signal } = this;
    throwIfAborted(signal);
    const cancel = (): void => this.client && hangUp(this.client);
    signal?.addEventListener('abort', cancel);
    try {
      if (this.loss && this.inTransaction) throw this.loss;
      if (this.loss) this.close();
      const client = this.client ?? (await this.connect());
      return (await client.query<Row>(text, values)).rows;
    } catch (error) {
      this.close();
      throwIfAborted(signal);
      throw explain(error, this.address);
    } finally {
      signal?.removeEventListener('abort', cancel);
    }
  }

  /** Until `endReading`, every query sees the database as it is now. */
  async beginReading(): Promise<void> {
    await this.begin(BEGIN_READING);
  }

  async endReading(): Promise<void> {
    if (this.inTransaction) await this.query('COMMIT');
    this.inTransaction = false;
  }

  /** Runs `work` in a transaction, once no other that has the same `turn` is running. */
  async write<T>(turn: string, work: () => Promise<T>): Promise<T> {
    await this.begin(BEGIN_WRITING);
    try {
      await this.waitFor(turn);
      const result = await work();
      await this.query('COMMIT');
      this.inTransaction = false;
      return result;
    } finally {
      // Hanging up rolls back.
      if (this.inTransaction) this.close();
    }
  }

  /** Takes one more turn, until the end of the transaction. */
  async waitFor(turn: string): Promise<void> {
    await this.query("SELECT pg_advisory_xact_lock(hashtextextended('cograph ' || $1, 0))", [turn]);
  }

  close(): void {
    const { client } = this;
    this.client = undefined;
    this.loss = undefined;
    this.inTransaction = false;
    if (!client) return;
    // The server is told, but not waited for. Ending never fails.
    void client.end();
    setTimeout(() => hangUp(client), 100).unref();
  }

  private async begin(statements: string): Promise<void> {
    await this.endReading();
    await this.query(statements);
    this.inTransaction = true;
  }

  private async connect(): Promise<Client> {
    const failures: unknown[] = [];
    for (const ssl of waysToConnect(this.address)) {
      try {
        return await this.connectWith(ssl);
      } catch (error) {
        this.close();
        failures.push(error);
        if (isUnreachable(error) || this.signal?.aborted) break;
      }
    }
    // A wrong password says more than that the server takes only one kind of connection.
    const telling = failures.filter((error) => !lacksTls(error));
    throw telling.find((error) => codeOf(error) !== '28000') ?? telling[0] ?? failures[0];
  }

  private async connectWith(ssl: ConnectionOptions | false): Promise<Client> {
    const { host, port, database, connectMs, channelBinding, parameters } = this.address;
    const { user, password, options, application_name = 'cograph' } = parameters;
    const { default: driver } = await import('pg');
    throwIfAborted(this.signal);
    const client = new driver.Client({
      ...{ host, port, database, user, password, ssl, options, application_name },
      enableChannelBinding: channelBinding !== 'disable' && ssl !== false,
      connectionTimeoutMillis: connectMs,
      query_timeout: ANSWER_MS,
      keepAlive: true,
    });
    this.client = client;
    client.on('error', (error) => {
      if (this.client === client) this.loss ??= error;
    });
    const checkBinding = channelBinding === 'require' ? insistOnBinding(client) : undefined;
    await client.connect();
    checkBinding?.();
    return client;
  }
}

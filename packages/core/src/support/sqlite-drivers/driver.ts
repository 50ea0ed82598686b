export type SqlValue = string | number | bigint | Uint8Array | null;

export interface Statement<Row> {
  run(...values: SqlValue[]): { changes: number; lastInsertRowid: number | bigint };
  get(...values: SqlValue[]): Row | undefined;
  all(...values: SqlValue[]): Row[];
}

/** An open database as better-sqlite3 and Bun offer it. Node's own is adapted to this. */
export interface Driver {
  prepare(text: string): Statement<unknown> & { finalize?(): void };
  exec(text: string): void;
  readonly inTransaction: boolean;
  close(): void;
}

export type OpenDriver = (path: string, readonly: boolean) => Driver;

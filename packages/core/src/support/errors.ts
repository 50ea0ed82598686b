/** Stable: programs branch on these. */
export type ErrorCode =
  | 'ABORTED'
  | 'AMBIGUOUS'
  | 'BACKEND_UNAVAILABLE'
  | 'BUSY'
  | 'CONFLICT'
  | 'GIT_FAILED'
  | 'INVALID_CONFIG'
  | 'INVALID_INPUT'
  | 'INVALID_ROOT'
  | 'LIMIT_EXCEEDED'
  | 'MEMORY_DAMAGED'
  | 'MEMORY_TOO_NEW'
  | 'NOT_FOUND'
  | 'NO_SOURCE'
  | 'OUTSIDE_ROOT'
  | 'PARSER_UNAVAILABLE'
  | 'STORAGE_FAILED';

/** An expected failure. Its message names the cause and says what to do. */
export class CographError extends Error {
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string, options?: ErrorOptions) {
    super(message, options);
    this.name = 'CographError';
    this.code = code;
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The `code` of a Node or SQLite error, or an empty string. */
export function codeOf(error: unknown): string {
  return error instanceof Error && 'code' in error && typeof error.code === 'string' ? error.code : '';
}

export function throwIfAborted(signal: AbortSignal | undefined): void {
  if (signal?.aborted) throw new CographError('ABORTED', 'The call was cancelled.', { cause: signal.reason });
}

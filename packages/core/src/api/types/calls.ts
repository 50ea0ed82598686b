export interface Progress {
  /** What is going on, in a word or two: `parsing`, `linking`, `waiting`, `embedding`. */
  phase: string;
  done: number;
  /** Zero when it is not known. */
  total: number;
}

/** What every call that may take long accepts. */
export interface CallOptions {
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
}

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

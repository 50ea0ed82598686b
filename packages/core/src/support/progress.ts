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

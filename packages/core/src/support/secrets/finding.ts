/** A stretch of text that seems to be a secret. */
export interface Finding {
  start: number;
  end: number;
  /** Completes "it looks like …", and never quotes the secret. */
  looksLike: string;
}

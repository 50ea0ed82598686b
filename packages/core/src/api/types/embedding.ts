export type EmbeddingBackend = 'local' | 'static' | 'ollama' | 'openai';

/** Chooses a backend. What is left out comes from the environment, or else from the backend's defaults. */
export interface EmbeddingOptions {
  backend: EmbeddingBackend;
  model?: string;
  /** The server's address; for `static`, that of the hub which has the model. */
  host?: string;
  /** The key for `openai`, or the hub's token for `static`. */
  apiKey?: string;
}

export interface EmbeddingSettings {
  backend: EmbeddingBackend;
  model: string;
  /** Whether code, memories and queries are sent to a server. */
  remote: boolean;
  /** That server's address. */
  host?: string;
  /** One sentence for the user, which says so plainly when code is sent out. */
  summary: string;
}

export type Environment = Record<string, string | undefined>;

export interface EmbeddingStatus extends EmbeddingSettings {
  /** The chunks that get a vector. A model is spared data files and lock files. */
  chunks: number;
  embedded: number;
  /** Why the backend cannot be used, if it cannot. */
  problem?: string;
}

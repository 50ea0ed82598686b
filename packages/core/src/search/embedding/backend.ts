// The chosen backend, as searches use it: it connects on first use, and one that is down or slow costs them little.
import type { CallOptions, Progress } from '../../api/types/calls.js';
import type { EmbeddingSettings, Environment } from '../../api/types/embedding.js';
import { CographError, messageOf, throwIfAborted } from '../../support/errors.js';
import { openVectorCache } from './cache.js';
import { unavailable } from './encoder.js';
import { LOCAL_DIMENSIONS } from './local.js';
import { connectModel, type Model } from './model.js';
import { embeddingSettings } from './settings.js';

/** What came of asking a model: a value, or why there is none. */
export type Attempt<T> = { value: T; problem?: undefined } | { value?: undefined; problem: string };

export interface Backend {
  settings: EmbeddingSettings;
  /** Aborts when the backend closes. */
  closing: AbortSignal;
  /** Waits for as long as it takes, and throws what goes wrong. Not for `local`. */
  use<T>(work: (model: Model) => Promise<T>, call: CallOptions): Promise<T>;
  /** As `use`, for a caller that can do without. After a failure it leaves the backend alone for a while. */
  attempt<T>(work: (model: Model) => Promise<T>, call: CallOptions): Promise<Attempt<T>>;
  close(): void;
}

const PATIENCE_MS = 8000;
const REST_MS = 20_000;
const announced = new Set<string>();

/** Resolves with undefined when the time is up, and leaves the work running. */
export function within<T>(
  work: Promise<T>,
  milliseconds: number | undefined,
  signal?: AbortSignal,
): Promise<T | undefined> {
  return new Promise<T | undefined>((resolve, reject) => {
    const giveUp = (): void => {
      clearTimeout(timer);
      signal?.removeEventListener('abort', giveUp);
      resolve(undefined);
    };
    const timer = milliseconds === undefined ? undefined : setTimeout(giveUp, milliseconds);
    signal?.addEventListener('abort', giveUp);
    work.then(resolve, reject).finally(giveUp);
    if (signal?.aborted) giveUp();
  }).finally(() => throwIfAborted(signal));
}

/** Throws `INVALID_CONFIG` for bad settings. Nothing is opened or sent until a model is used. */
export function openBackend(warn: (message: string) => void, env: Environment): Backend {
  const settings = embeddingSettings(env);
  const closing = new AbortController();
  const cache = openVectorCache(warn);
  const listeners = new Set<CallOptions>();
  let connection: Promise<Model> | undefined;
  let failure: { problem: string; until: number } | undefined;

  async function connect(call: CallOptions): Promise<Model> {
    throwIfAborted(closing.signal);
    if (settings.remote && !announced.has(settings.summary)) warn(`Embeddings: ${settings.summary}`);
    announced.add(settings.summary);
    const onProgress = (progress: Progress): void => {
      for (const listener of listeners) listener.onProgress?.(progress);
    };
    listeners.add(call);
    connection ??= connectModel(settings, env, cache, { signal: closing.signal, onProgress });
    return (await within(connection, undefined, call.signal).finally(() => listeners.delete(call))) as Model;
  }

  async function use<T>(work: (model: Model) => Promise<T>, call: CallOptions): Promise<T> {
    try {
      const result = await work(await connect(call));
      failure = undefined;
      return result;
    } catch (error) {
      const known = error instanceof CographError ? error : unavailable(messageOf(error), error);
      if (known.code === 'BACKEND_UNAVAILABLE') {
        connection = undefined;
        failure = { problem: known.message, until: Date.now() + REST_MS };
      }
      throw known;
    }
  }

  async function attempt<T>(work: (model: Model) => Promise<T>, call: CallOptions): Promise<Attempt<T>> {
    if (failure && Date.now() < failure.until) return { problem: failure.problem };
    const outcome = use(work, call).then(
      (value): Attempt<T> => ({ value }),
      (error: unknown): Attempt<T> => ({ problem: messageOf(error) }),
    );
    const timely = await within(outcome, PATIENCE_MS, call.signal);
    if (timely) return timely;
    failure = {
      problem: `${settings.model} was not ready within ${PATIENCE_MS / 1000} s; \`cograph index\` waits until it is.`,
      until: Date.now() + REST_MS,
    };
    return { problem: failure.problem };
  }

  return {
    settings,
    closing: closing.signal,
    use,
    attempt,
    close() {
      closing.abort();
      cache.close();
    },
  };
}

/** Embeds one fixed sentence with the backend that the environment chooses. It throws if that fails. */
export async function checkEmbedding(
  options: CallOptions & { env?: Environment } = {},
): Promise<EmbeddingSettings & { dimensions: number }> {
  const backend = openBackend(() => undefined, options.env ?? process.env);
  try {
    const { settings } = backend;
    if (settings.backend === 'local') return { ...settings, dimensions: LOCAL_DIMENSIONS };
    return { ...settings, dimensions: await backend.use(async (model) => model.dimensions, options) };
  } finally {
    backend.close();
  }
}

// When the project's chunks get embedded: on request, or behind the searches that need them.
import type { CallOptions } from '../../api/types/calls.js';
import type { EmbeddingStatus } from '../../api/types/embedding.js';
import type { ReadIndex, Snapshot } from '../../index/snapshot.js';
import { messageOf } from '../../support/errors.js';
import type { Meaning } from '../rank/signals.js';
import type { Sources } from '../sources.js';
import { type Backend, within } from './backend.js';
import { chunksIn, embedFiles, findPending, type PendingFile } from './code-vectors.js';
import { meaningOf } from './meaning.js';
import type { Model } from './model.js';

export interface PreparedMeaning {
  meaningIn?: (snapshot: Snapshot) => Meaning;
  notice?: string;
}

export interface CodeEmbedding {
  embedAll(call: CallOptions): Promise<EmbeddingStatus>;
  status(call: CallOptions): Promise<EmbeddingStatus>;
  /** For one search with a model. It never fails for the backend's sake. */
  prepare(query: string, call: CallOptions): Promise<PreparedMeaning>;
}

/** How long searches wait for missing vectors. The work then goes on behind it, until the project closes. */
const CATCH_UP_MS = 2000;

export function createCodeEmbedding(backend: Backend, read: ReadIndex, sources: Sources): CodeEmbedding {
  const { settings, closing } = backend;
  const isLocal = settings.backend === 'local';
  let background: Promise<string> | undefined;
  let waitUntil = 0;

  const survey = (model: Model, call: CallOptions) => read((snapshot) => findPending(snapshot, model), call);
  const textOnly = (problem: string): PreparedMeaning => ({
    notice: `The ${settings.backend} backend is unavailable, so this comes from the text index alone. ${problem}`,
  });

  async function status(call: CallOptions): Promise<EmbeddingStatus> {
    const { value: model, problem } = isLocal
      ? { value: undefined, problem: undefined }
      : await backend.attempt(async (ready) => ready, call);
    if (model) {
      const { pending, total } = await survey(model, call);
      return { ...settings, chunks: total, embedded: total - chunksIn(pending) };
    }
    const chunks = await read((snapshot) => snapshot.chunks.count(), call);
    return isLocal ? { ...settings, chunks, embedded: chunks } : { ...settings, chunks, embedded: 0, problem };
  }

  async function embedAll(call: CallOptions): Promise<EmbeddingStatus> {
    if (!isLocal) {
      const signal = AbortSignal.any([closing, ...(call.signal ? [call.signal] : [])]);
      await within(background ?? Promise.resolve(''), undefined, signal);
      const model = await backend.use(async (ready) => ready, call);
      const { pending } = await survey(model, call);
      await backend.use(() => embedFiles(model, pending, sources, { ...call, signal }), call);
    }
    return status(call);
  }

  /** Resolves with what went wrong, or with an empty string. */
  function embedInBackground(model: Model, pending: PendingFile[]): Promise<string> {
    waitUntil = Date.now() + CATCH_UP_MS;
    return backend
      .use(() => embedFiles(model, pending, sources, { signal: closing }), {})
      .then(() => '', messageOf)
      .finally(() => {
        background = undefined;
      });
  }

  async function prepare(query: string, call: CallOptions): Promise<PreparedMeaning> {
    const { value, problem } = await backend.attempt(
      async (model) => ({ model, vector: await model.embedQuery(query, closing) }),
      call,
    );
    if (!value) return textOnly(problem);
    const { model, vector } = value;
    const meaningIn = (snapshot: Snapshot): Meaning => meaningOf(snapshot, model.loaded, vector);
    const unfinished = {
      notice:
        'The project is still being embedded, so this comes from the text index alone. `cograph index` finishes that.',
    };
    if (!background) {
      const { pending } = await survey(model, call);
      if (pending.length === 0) return { meaningIn };
      background ??= embedInBackground(model, pending);
    }
    const failure = await within(background, Math.max(0, waitUntil - Date.now()), call.signal);
    if (failure === undefined) return unfinished;
    return failure ? textOnly(failure) : { meaningIn };
  }

  return { embedAll, status, prepare };
}

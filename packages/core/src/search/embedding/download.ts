// Finds a static model's files: in a folder that the user names, or downloaded once from Hugging Face.
import { randomUUID } from 'node:crypto';
import { createWriteStream, existsSync, mkdirSync, renameSync, rmSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { pipeline } from 'node:stream/promises';
import type { CallOptions } from '../../api/types/calls.js';
import type { Environment } from '../../api/types/embedding.js';
import { CographError, throwIfAborted } from '../../support/errors.js';
import { stateFolder } from '../../support/state-folder.js';
import { unavailable } from './encoder.js';
import { networkCause } from './http.js';
import { fetchAsConfigured, proxyNote } from './proxy.js';
import { settingOf } from './settings.js';

const MODEL_FILES = ['config.json', 'tokenizer.json', 'model.safetensors'];
const HUB_NAME = /^\w[\w.-]*\/\w[\w.-]*$/;
const STALL_MS = 60_000;

async function download(
  url: string,
  target: string,
  env: Environment,
  { signal, onProgress }: CallOptions,
): Promise<void> {
  const token = settingOf(env, 'HF_TOKEN');
  const partial = `${target}.${randomUUID()}.part`;
  const stalled = new AbortController();
  const timer = setTimeout(() => stalled.abort(new Error('it stalled')), STALL_MS);
  try {
    const response = await fetchAsConfigured(url, env, {
      headers: token ? { authorization: `Bearer ${token}` } : {},
      signal: AbortSignal.any([stalled.signal, ...(signal ? [signal] : [])]),
    });
    const { body } = response;
    if (!response.ok || !body) throw new Error(`status ${response.status}`);
    const total = response.headers.has('content-encoding') ? 0 : Number(response.headers.get('content-length'));
    let done = 0;
    await pipeline(async function* () {
      for await (const bytes of body) {
        timer.refresh();
        done += bytes.length;
        onProgress?.({ phase: 'downloading the model', done, total });
        yield bytes;
      }
    }, createWriteStream(partial));
    renameSync(partial, target);
  } catch (error) {
    throwIfAborted(signal);
    if (error instanceof CographError) throw error;
    const advice = 'EMBEDDING_MODEL names a model2vec model on Hugging Face, or a folder that holds one.';
    throw unavailable(
      `${url} could not be downloaded (${networkCause(error)}).${proxyNote(url, env)} ${advice}`,
      error,
    );
  } finally {
    clearTimeout(timer);
    rmSync(partial, { force: true });
  }
}

export async function modelFolder(model: string, env: Environment, call: CallOptions): Promise<string> {
  const given = resolve(model.replace(/^~(?=[\\/])/, homedir()));
  if (existsSync(given) || !HUB_NAME.test(model)) return given;
  const folder = join(stateFolder(), 'models', model.replace('/', '--'));
  const hub = (settingOf(env, 'HF_ENDPOINT') || 'https://huggingface.co').replace(/\/+$/, '');
  mkdirSync(folder, { recursive: true });
  for (const name of MODEL_FILES.filter((file) => !existsSync(join(folder, file)))) {
    await download(`${hub}/${model}/resolve/main/${name}`, join(folder, name), env, call);
  }
  return folder;
}

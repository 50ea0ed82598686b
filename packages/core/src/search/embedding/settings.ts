// Which embedding backend is chosen, by an option or by the environment.
import type { EmbeddingBackend, EmbeddingOptions, EmbeddingSettings, Environment } from '../../api/types/embedding.js';
import { CographError } from '../../support/errors.js';

const BACKENDS: readonly EmbeddingBackend[] = ['local', 'static', 'ollama', 'openai'];

/** Every variable that embedding reads. `OPENAI_API_KEY` and `HF_TOKEN` are secrets. */
export const EMBEDDING_VARIABLES: readonly string[] = [
  'EMBEDDING_BACKEND',
  'EMBEDDING_MODEL',
  'OLLAMA_HOST',
  'OLLAMA_MODEL',
  'OPENAI_API_KEY',
  'OPENAI_BASE_URL',
  'HF_ENDPOINT',
  'HF_TOKEN',
];

const DEFAULT_MODELS: Record<EmbeddingBackend, string> = {
  local: 'tf-idf-256',
  static: 'minishlab/potion-code-16M-v2',
  ollama: 'nomic-embed-text',
  openai: 'text-embedding-3-small',
};
const OLLAMA_PORT = '11434';
const LOOPBACK = /^(localhost|127\.[\d.]+|\[::1\])$/;

/** Without the spaces and quotes that config files leave around a value. */
export const settingOf = (env: Environment, name: string): string =>
  (env[name] ?? '')
    .trim()
    .replace(/^["']|["']$/g, '')
    .trim();

function checkedAddress(variable: string, address: string): string {
  const url = URL.canParse(address) ? new URL(address) : undefined;
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password) {
    throw new CographError(
      'INVALID_CONFIG',
      `${variable} must be an http or https address without a user or password.`,
    );
  }
  return (url.origin + url.pathname).replace(/\/+$/, '');
}

/** Reads `OLLAMA_HOST` by Ollama's own rules. */
function ollamaAddress(written: string): string {
  const [, scheme, authority = '', path = ''] = /^(?:(\w+):\/\/)?([^/]*)(.*)$/s.exec(written) ?? [];
  const isBareIpv6 = !authority.includes('[') && authority.split(':').length > 2;
  const [, name, port = ''] = isBareIpv6 ? ['', `[${authority}]`] : (/^(\[.*\]|[^:]*):?(.*)$/s.exec(authority) ?? []);
  const host = !name || name === '0.0.0.0' ? '127.0.0.1' : name === '[::]' ? '[::1]' : name;
  const isPort = /^\d+$/.test(port) && Number(port) <= 65_535;
  const suffix = isPort ? `:${port}` : scheme ? '' : `:${OLLAMA_PORT}`;
  return checkedAddress('OLLAMA_HOST', `${scheme ?? 'http'}://${host}${suffix}${path}`);
}

/** The variable that each option stands for. */
const VARIABLE_OF: Record<EmbeddingBackend, { model?: string; host?: string; apiKey?: string }> = {
  local: {},
  static: { model: 'EMBEDDING_MODEL', host: 'HF_ENDPOINT', apiKey: 'HF_TOKEN' },
  ollama: { model: 'OLLAMA_MODEL', host: 'OLLAMA_HOST' },
  openai: { model: 'EMBEDDING_MODEL', host: 'OPENAI_BASE_URL', apiKey: 'OPENAI_API_KEY' },
};

/** The environment, with the options laid over it. */
export function embeddingEnvironment(options: EmbeddingOptions | undefined): Environment {
  if (!options) return process.env;
  const { backend } = options;
  if (!BACKENDS.includes(backend)) {
    throw new CographError('INVALID_CONFIG', `embedding.backend is "${backend}". Use one of: ${BACKENDS.join(', ')}.`);
  }
  const env: Environment = { ...process.env, EMBEDDING_BACKEND: backend };
  for (const option of ['model', 'host', 'apiKey'] as const) {
    if (options[option] === undefined) continue;
    const variable = VARIABLE_OF[backend][option];
    if (!variable) throw new CographError('INVALID_CONFIG', `The ${backend} backend takes no embedding.${option}.`);
    env[variable] = options[option];
  }
  return env;
}

/** Reads no file and asks no server. */
export function embeddingSettings(env: Environment = process.env): EmbeddingSettings {
  const named = settingOf(env, 'EMBEDDING_BACKEND').toLowerCase();
  const chosen = named || (settingOf(env, 'OPENAI_API_KEY') ? 'openai' : 'local');
  const backend = BACKENDS.find((known) => known === chosen);
  if (!backend) {
    throw new CographError('INVALID_CONFIG', `EMBEDDING_BACKEND is "${named}". Use one of: ${BACKENDS.join(', ')}.`);
  }
  const given = backend === 'local' ? '' : settingOf(env, backend === 'ollama' ? 'OLLAMA_MODEL' : 'EMBEDDING_MODEL');
  const model = given || DEFAULT_MODELS[backend];
  if (backend === 'local' || backend === 'static') {
    return { backend, model, remote: false, summary: `${backend} (${model}): nothing leaves this machine.` };
  }
  const host =
    backend === 'ollama'
      ? ollamaAddress(settingOf(env, 'OLLAMA_HOST'))
      : checkedAddress('OPENAI_BASE_URL', settingOf(env, 'OPENAI_BASE_URL') || 'https://api.openai.com/v1');
  const where = LOOPBACK.test(new URL(host).hostname) ? `to ${host}, on this machine` : `out to ${host}`;
  const why = named ? '' : ' It was chosen because OPENAI_API_KEY is set; EMBEDDING_BACKEND=local turns it off.';
  const summary = `${backend} (${model}): code, memories and queries are being sent ${where}.${why}`;
  return { backend, model, remote: true, host, summary };
}

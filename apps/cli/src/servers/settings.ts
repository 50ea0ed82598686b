import { CographError, embeddingSettings } from '@cograph/core';
import type { ServerKind } from './installation.js';

const BACKEND_VARIABLES: Record<string, string[]> = {
  static: ['EMBEDDING_MODEL', 'HF_ENDPOINT'],
  ollama: ['OLLAMA_HOST', 'OLLAMA_MODEL'],
  openai: ['OPENAI_BASE_URL', 'EMBEDDING_MODEL'],
};

/** Every variable that `backendEnvironment` may set. */
export const BACKEND_SETTINGS = ['EMBEDDING_BACKEND', ...Object.values(BACKEND_VARIABLES).flat()];

/** What makes a server use the backend that this shell would, whatever its own environment holds. No secrets. */
export function backendEnvironment(): Record<string, string> {
  const { backend } = embeddingSettings();
  const environment: Record<string, string> = { EMBEDDING_BACKEND: backend };
  for (const name of BACKEND_VARIABLES[backend] ?? []) {
    const value = process.env[name];
    if (value) environment[name] = value;
  }
  return environment;
}

export function portOf({ portVariable, defaultPort }: ServerKind): number {
  const given = process.env[portVariable] || String(defaultPort);
  if (/^[1-9]\d{0,4}$/.test(given) && Number(given) <= 65_535) return Number(given);
  throw new CographError('INVALID_INPUT', `${portVariable} must be a port number from 1 to 65535, not "${given}".`);
}

export const urlAt = (port: number): string => `http://127.0.0.1:${port}/mcp`;

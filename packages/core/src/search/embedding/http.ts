// One JSON request to an embedding server, with retries.
import { setTimeout as sleep } from 'node:timers/promises';
import type { Environment } from '../../api/types/embedding.js';
import { isRecord } from '../../support/collections.js';
import { CographError, codeOf, messageOf, throwIfAborted } from '../../support/errors.js';
import { unavailable } from './encoder.js';
import { fetchAsConfigured, proxyNote } from './proxy.js';
import { maskForEmbedding } from './secrets.js';

export interface Reply {
  status: number;
  /** Undefined when it is not JSON. */
  body: unknown;
  /** What the server gave as the cause of a failure. */
  problem: string;
}

const RETRIES = 2;
const FIRST_BACKOFF_MS = 500;
const MAX_WAIT_MS = 60_000;
const TIMEOUT_MS = 120_000;
const MAX_PROBLEM_LENGTH = 200;
/** A 429 for one of these reasons will not pass with time. */
const BILLING = /insufficient_quota|credit_balance_exhausted|_spend_limit_exceeded|organization_usage_limit_exceeded/;

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    if (error instanceof SyntaxError) return undefined;
    throw error;
  }
}

function problemIn(body: unknown, text: string): string {
  const error = isRecord(body) ? body.error : undefined;
  const message = isRecord(error) ? error.message : error;
  return maskForEmbedding(typeof message === 'string' ? message : text)
    .slice(0, MAX_PROBLEM_LENGTH)
    .replace(/\s+/g, ' ');
}

function waitBeforeRetry(headers: Headers | undefined, attempt: number): number {
  const after = headers?.get('retry-after') ?? '';
  const asked = [
    Number.parseFloat(headers?.get('retry-after-ms') ?? ''),
    Number.parseFloat(after) * 1000,
    Date.parse(after) - Date.now(),
  ].find((wait) => !Number.isNaN(wait));
  return asked !== undefined && asked >= 0 && asked <= MAX_WAIT_MS ? asked : FIRST_BACKOFF_MS * 2 ** attempt;
}

/** Why `fetch` failed: its own message is always the same. */
export function networkCause(error: unknown): string {
  if (error instanceof Error && error.cause) return networkCause(error.cause);
  // A proxy's refusal has this vague code, and its status in the message.
  return (codeOf(error) !== 'UND_ERR_ABORTED' && codeOf(error)) || messageOf(error);
}

export async function postJson(
  url: string,
  payload: object,
  headers: Record<string, string>,
  env: Environment,
  signal?: AbortSignal,
): Promise<Reply> {
  for (let attempt = 0; ; attempt++) {
    let response: Response | undefined;
    try {
      response = await fetchAsConfigured(url, env, {
        method: 'POST',
        headers: { 'content-type': 'application/json', ...headers },
        body: JSON.stringify(payload),
        // The user agreed to send code to this address, and to no other.
        redirect: 'manual',
        signal: AbortSignal.any([AbortSignal.timeout(TIMEOUT_MS), ...(signal ? [signal] : [])]),
      });
      const { status } = response;
      const text = await response.text();
      const mayPass = status === 408 || status === 409 || status >= 500 || (status === 429 && !BILLING.test(text));
      if (!mayPass || attempt === RETRIES) {
        const body = parseJson(text);
        return { status, body, problem: response.ok ? '' : problemIn(body, text) };
      }
    } catch (error) {
      throwIfAborted(signal);
      if (error instanceof CographError) throw error;
      const cause = networkCause(error);
      const wasCutOff = /^(ECONNRESET|EPIPE|UND_ERR_SOCKET)$/.test(cause);
      if (!wasCutOff || attempt === RETRIES)
        throw unavailable(`${url} does not answer (${maskForEmbedding(cause)}).${proxyNote(url, env)}`, error);
    }
    await sleep(waitBeforeRetry(response?.headers, attempt), undefined, { signal }).catch(() => throwIfAborted(signal));
  }
}

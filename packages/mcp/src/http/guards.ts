import { createHash, timingSafeEqual } from 'node:crypto';
import type { IncomingMessage } from 'node:http';

const MAX_BODY_BYTES = 4 * 1024 * 1024;
const LOOPBACK = String.raw`(localhost|127\.0\.0\.1|\[::1\])(:\d{1,5})?`;
const LOOPBACK_HOST = new RegExp(`^${LOOPBACK}$`, 'i');
const LOOPBACK_ORIGIN = new RegExp(`^https?://${LOOPBACK}$`, 'i');

/** A request that gets an HTTP error in place of an answer. */
export class Refusal extends Error {
  constructor(
    readonly status: number,
    message: string,
    readonly rpcCode = -32000,
  ) {
    super(message);
  }
}

/** A web page can reach loopback too: by a name of its own that resolves here, or from its own origin. */
export function checkCaller({ headers: { host = '', origin } }: IncomingMessage): void {
  if (!LOOPBACK_HOST.test(host)) throw new Refusal(403, 'The Host header must be localhost or 127.0.0.1.');
  if (origin !== undefined && !LOOPBACK_ORIGIN.test(origin)) throw new Refusal(403, 'This Origin is not allowed.');
}

const digest = (text: string): Buffer => createHash('sha256').update(text).digest();

export function checkToken({ headers }: IncomingMessage, token: string | undefined): void {
  if (!token) return;
  const sent = /^Bearer +(.+)$/i.exec(headers.authorization ?? '')?.[1] ?? '';
  if (!timingSafeEqual(digest(sent), digest(token))) {
    throw new Refusal(401, 'Send the header "Authorization: Bearer <the value of COGRAPH_TOKEN>".');
  }
}

export async function readJsonBody(request: IncomingMessage): Promise<unknown> {
  const tooLarge = new Refusal(413, `A request may hold at most ${MAX_BODY_BYTES} bytes.`);
  if (Number(request.headers['content-length']) > MAX_BODY_BYTES) throw tooLarge;
  const chunks: Buffer[] = [];
  let size = 0;
  // The socket must outlive the loop, or the refusal could not be sent.
  for await (const chunk of request.iterator({ destroyOnReturn: false })) {
    size += chunk.length;
    if (size > MAX_BODY_BYTES) throw tooLarge;
    chunks.push(chunk);
  }
  try {
    return JSON.parse(Buffer.concat(chunks).toString('utf8'));
  } catch {
    throw new Refusal(400, 'The body is not valid JSON.', -32700);
  }
}

/** Clients keep a server's stderr as its log. */
export function log(message: string): void {
  process.stderr.write(`cograph: ${message}\n`);
}

export function logFault(error: unknown): void {
  log(error instanceof Error ? (error.stack ?? error.message) : String(error));
}

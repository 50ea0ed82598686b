export interface WatcherOptions {
  /** Something may have changed: the indexer updates in the background. */
  onChange(): void;
  onWarning(message: string): void;
}

export interface Watcher {
  /** The root-relative paths touched since the last call, or undefined when only a scan can tell. */
  takeChanges(): Promise<ReadonlySet<string> | undefined>;
  close(): Promise<void>;
}

export function watchProject(_root: string, _options: WatcherOptions): Watcher {
  return { takeChanges: async () => undefined, close: async () => undefined };
}

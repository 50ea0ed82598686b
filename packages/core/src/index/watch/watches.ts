// chokidar, reduced to its raw events: its other events wait for writes to settle, and so come too late.
import { randomUUID } from 'node:crypto';
import { closeSync, existsSync, mkdirSync, openSync, unlinkSync, watch as watchOne } from 'node:fs';
import { join, relative, sep } from 'node:path';
import type { FSWatcher } from 'chokidar';
import { OWN_FOLDER, symlinkInOwnFolder } from '../../files/own-folder.js';
import { folderOf } from '../../files/paths.js';
import { ifPresent } from '../../files/read.js';

export interface Listener {
  /** `path` is root-relative, or undefined when the system did not say. */
  onEvent(path: string | undefined): void;
  onError(error: unknown): void;
}

export interface Watches {
  /**
   * Writes a marker file and waits for its event, which proves that every earlier edit has been reported. False if it
   * does not come in time. Absent on systems whose events have no order.
   */
  caughtUp?(): Promise<boolean>;
  /** Watches one more folder from this moment, or whatever folder now has that path. Absent as `caughtUp` is. */
  add?(folder: string): void;
  /** Undoes `add`. */
  drop?(folder: string): void;
  close(): Promise<void>;
}

const MARKER_TIMEOUT_MS = 250;

/** The kernel drops events without a word once its queue is full, and all of a process's watches share that queue. */
let eventsInProcess = 0;
export const eventCount = (): number => eventsInProcess;
export function countEvent(): void {
  eventsInProcess++;
}

async function watchTree(top: string, covers: (path: string) => boolean, listener: Listener): Promise<FSWatcher> {
  const { watch } = await import('chokidar');
  const fromTop = (path: string): string => relative(top, path).replaceAll(sep, '/');
  const watcher = watch(top, {
    // A folder's watch reports its files, so chokidar need not keep track of them.
    ignored: (path) => !covers(fromTop(path)),
    ignoreInitial: true,
    followSymlinks: false,
    atomic: false,
    persistent: false,
    ignorePermissionErrors: true,
  });
  watcher.on('raw', (_event, name, details) => {
    countEvent();
    const { watchedPath } = details as { watchedPath?: string };
    const path = name && watchedPath ? fromTop(join(watchedPath, name)) : undefined;
    // On macOS and Windows one watch covers the whole tree, ignored folders too.
    if (path === undefined || covers(folderOf(path))) listener.onEvent(path);
  });
  watcher.on('error', listener.onError);
  await new Promise<void>((settled) => watcher.once('ready', settled).once('error', () => settled()));
  return watcher;
}

/** Undefined where markers cannot be written, as in a read-only project. */
function markerFolder(root: string): string | undefined {
  if (symlinkInOwnFolder(root)) return undefined;
  const folder = join(root, OWN_FOLDER, 'watch');
  try {
    if (existsSync(join(root, OWN_FOLDER))) mkdirSync(folder, { recursive: true });
  } catch {
    return undefined;
  }
  return existsSync(folder) ? folder : undefined;
}

async function watchMarkers(folder: string, onError: Listener['onError']): Promise<Watches> {
  const awaited = new Map<string | undefined, () => void>();
  const watcher = await watchTree(folder, (path) => path === '', { onEvent: (name) => awaited.get(name)?.(), onError });
  const leaveMarker = (name: string): boolean | undefined =>
    ifPresent(() => {
      closeSync(openSync(join(folder, name), 'wx'));
      unlinkSync(join(folder, name));
      return true;
    });
  return {
    async caughtUp() {
      const name = randomUUID();
      let timer: NodeJS.Timeout | undefined;
      const arrived = new Promise<boolean>((resolve) => {
        awaited.set(name, () => resolve(true));
        // After a busy spell timers run before events are read, so the marker gets one more turn.
        timer = setTimeout(() => setImmediate(resolve, false), MARKER_TIMEOUT_MS);
      });
      try {
        return leaveMarker(name) === true && (await arrived);
      } finally {
        clearTimeout(timer);
        awaited.delete(name);
      }
    },
    close: () => watcher.close(),
  };
}

/** chokidar does not tell when a folder that is added to it is being watched, so these have plain watches. */
function addedFolders(root: string, { onEvent, onError }: Listener): Required<Omit<Watches, 'caughtUp'>> {
  const handles = new Map<string, ReturnType<typeof watchOne>>();
  const drop = (folder: string): void => {
    if (!handles.has(folder)) return;
    countEvent();
    handles.get(folder)?.close();
    handles.delete(folder);
  };
  return {
    add(folder) {
      const handle = ifPresent(() =>
        watchOne(join(root, folder), { persistent: false }, (_event, name) => {
          countEvent();
          onEvent(name ? `${folder}/${name}` : undefined);
        }),
      );
      drop(folder);
      if (handle) handles.set(folder, handle.on('error', onError));
    },
    drop,
    async close() {
      for (const folder of handles.keys()) drop(folder);
    },
  };
}

export async function watchFolders(
  root: string,
  folders: ReadonlySet<string>,
  withMarkers: boolean,
  listener: Listener,
): Promise<Watches> {
  const first = new Set(folders);
  const tree = await watchTree(root, (path) => first.has(path), listener);
  const folder = withMarkers ? markerFolder(root) : undefined;
  const markers = folder === undefined ? undefined : await watchMarkers(folder, listener.onError);
  const added = markers && addedFolders(root, listener);
  return {
    ...added,
    caughtUp: markers?.caughtUp,
    close: async () => void (await Promise.all([tree.close(), markers?.close(), added?.close()])),
  };
}

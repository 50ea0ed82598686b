import type { Indexer } from '../index/indexer.js';
import { recordFilesOf } from '../linked/records.js';
import { throwIfAborted } from '../support/errors.js';
import type { Join, Linked } from './across.js';
import type { ProjectParts } from './parts.js';
import type { CallOptions } from './types/calls.js';
import type { LinkMethods, LinkReport } from './types/links.js';

const registry = (): Promise<typeof import('../linked/registry.js')> => import('../linked/registry.js');

const ALONE: Join = (_snapshot, query) => query(undefined);

/** A project without links pays for one look into a folder, and loads nothing. */
export function linksAround(
  root: string,
  open: (root: string) => Indexer,
  warn: (message: string) => void = () => undefined,
): Linked {
  let opened: Promise<Linked> | undefined;
  return {
    async during(work, call) {
      if (!opened && recordFilesOf(root).length === 0) return work(ALONE);
      opened ??= import('./across.js').then(({ openLinked }) => openLinked(root, open, warn));
      return (await opened).during(work, call);
    },
    close: async () => (await opened)?.close(),
  };
}

export function linkMethods({ root, options: { cwd }, readAcross, withDefaults }: ProjectParts): LinkMethods {
  const unlessAborted = <T>(call: CallOptions | undefined, work: () => Promise<T>): Promise<T> => {
    throwIfAborted(withDefaults(call).signal);
    return work();
  };
  const links: LinkMethods['links'] = async (call) =>
    unlessAborted(call, async () => (recordFilesOf(root).length > 0 ? (await registry()).listLinks(root) : []));
  return {
    link: async (path, options = {}) =>
      unlessAborted(options, async () => (await registry()).addLink(root, path, options, cwd)),
    unlink: async (path, call) => unlessAborted(call, async () => (await registry()).removeLink(root, path, cwd)),
    links,
    async checkLinks(call) {
      const listed = await links(call);
      if (listed.length === 0) return [];
      const { pathFrom } = await registry();
      return readAcross((_snapshot, across) => {
        const carried = across?.reportLinks(across.view);
        const lost = across?.view.system.root.lostLinks.map(({ unknown }) => unknown);
        return listed.map((link): LinkReport => {
          const problem = lost?.find(({ path }) => path === pathFrom(root, link.repository))?.reason;
          return { ...link, ...carried?.get(link.repository), ...(problem && { problem }) };
        });
      }, call);
    },
  };
}

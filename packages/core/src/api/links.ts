import { recordFilesOf } from '../linked/records.js';
import type { ProjectParts } from './parts.js';
import type { LinkMethods } from './types/links.js';

const registry = (): Promise<typeof import('../linked/registry.js')> => import('../linked/registry.js');

export function linkMethods({ root, options: { cwd } }: ProjectParts): LinkMethods {
  return {
    link: async (path, options = {}) => (await registry()).addLink(root, path, options, cwd),
    unlink: async (path) => (await registry()).removeLink(root, path, cwd),
    links: async () => (recordFilesOf(root).length > 0 ? (await registry()).listLinks(root) : []),
  };
}

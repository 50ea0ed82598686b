// Routes by the names of files: `users.$id.tsx`, `users.$id/route.tsx` and `users+/$id.tsx`.

import type { FrameworkFile } from '../../model/framework-file.js';
import { pathsOf } from '../file-routes/paths.js';
import { serveModule } from './modules.js';

/** The dotted name of the route that a file below `routes` is, if it is one. */
function idOf(inner: string): string | undefined {
  if (/\.(test|spec|server|client|d)\.\w+$|(^|\/)(\.|__|\+)/.test(inner)) return undefined;
  const flat = inner.replace(/_\+\//g, '_.').replace(/\+\//g, '.');
  const [, id] = /^([^/]+?)(?:\/(?:route|index|_layout))?\.[jt]sx?$/.exec(flat) ?? [];
  return id?.replace(/\.(_layout|route)$/, '');
}

const segmentsOf = (id: string): string[] => id.match(/(?:\[[^\]]*\]|[^.])+/g) ?? [];

function spellingsOf(segment: string): string[] {
  if (segment.startsWith('_')) return [''];
  const [, optional] = /^\((.*)\)_?$/.exec(segment) ?? [];
  const plain = (optional ?? segment.replace(/_$/, ''))
    .replace(/^\$$/, '{path*}')
    .replace(/^\$([\w-]+)/, '{$1}')
    .replace(/\[([^\]]*)\]/g, '$1');
  return optional ? ['', plain] : [plain];
}

export function readFlatRoute(file: FrameworkFile, router: string, folder: string, root: string[]): void {
  const modules = file.workspace.memo(`flat routes in ${folder}`, () =>
    file.workspace.filesUnder(folder).flatMap((path) => {
      const inner = path.slice(folder.length + 1);
      // Only in a folder that ends in `+` does `index` mean what `_index` does.
      const id = idOf(inner.replace(/\+\/index(\.\w+)$/, '+/_index$1'));
      return id ? [{ path, id }] : [];
    }),
  );
  const id = modules.find(({ path }) => path === file.path)?.id;
  if (!id) return;
  const parents = modules.filter((other) => id.startsWith(`${other.id}.`)).map(({ path }) => path);
  const segments = segmentsOf(id);
  const isPathless = /^_(?!index$)/.test(segments.at(-1) ?? '');
  const isLayout = isPathless || modules.some((other) => other.id === `${id}._index`);
  const paths = pathsOf(segments.map(spellingsOf));
  serveModule(file, { router, path: file.path, paths, parents: [...root, ...parents] }, isLayout);
}

// The routes that `routes.ts` lists with `route`, `index`, `layout` and `prefix`.

import { folderOf, joinPath } from '../../files/paths.js';
import type { FrameworkFile } from '../../model/framework-file.js';
import type { Traced, TracedCall } from '../../model/traced.js';
import { pathsOf } from '../file-routes/paths.js';
import { serveModule } from './modules.js';

const MAX_NESTING = 16;

const spellingsOf = (segment: string): string[] => (segment.endsWith('?') ? ['', segment.slice(0, -1)] : [segment]);

export function readRouteConfig(file: FrameworkFile, router: string, root: string[]): void {
  const entriesIn = (list: Traced | undefined): { helper: string; call: TracedCall }[] =>
    file.items(list).flatMap((item) => {
      // A list of nothing but spreads is a join of calls.
      if (item.kind === 'join') return item.parts.flatMap(entriesIn);
      const origin = file.origin(item);
      const { name = '', call } = origin?.steps.at(-1) ?? {};
      return call && origin?.module.startsWith('@react-router/') ? [{ helper: name, call }] : [];
    });
  const visit = (list: Traced | undefined, above: string, parents: string[], depth: number): void => {
    for (const { helper, call } of depth < MAX_NESTING ? entriesIn(list) : []) {
      const hasPath = helper === 'route' || helper === 'prefix';
      const own = hasPath && call.args[0]?.kind !== 'absent' ? file.text(call.args[0]) : '';
      if (own === undefined) continue;
      const url = `${above}/${own}`;
      const written = helper === 'prefix' ? undefined : file.text(call.args[Number(hasPath)]);
      const path = written && joinPath(folderOf(file.path), written);
      const children = call.args.length > 1 ? call.args.at(-1) : undefined;
      if (path) {
        const isLayout = helper === 'layout' || entriesIn(children).some((child) => child.helper === 'index');
        serveModule(file, { router, path, paths: pathsOf(url.split('/').map(spellingsOf)), parents }, isLayout);
      }
      visit(children, url, path ? [...parents, path] : parents, depth + 1);
    }
  };
  visit(file.exported(file.path, 'default'), '', root, 0);
}

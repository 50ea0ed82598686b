// What Nuxt lets code name without an import: components, composables and utilities.

import { joinPath } from '../../files/paths.js';
import type { FrameworkFile } from '../../model/framework-file.js';
import type { Workspace } from '../../model/language.js';
import { pushTo } from '../../support/collections.js';
import type { Application } from '../file-routes/application.js';

interface Offer {
  path: string;
  exported: string;
  /** It has this name only under a setting, such as `pathPrefix: false`. */
  isPossible?: boolean;
}

const SOURCE_FOLDERS = ['', 'app', 'src'];
const EXPORT =
  /^export\s+(?:(?:async\s+)?function\*?|const|let|class|enum)\s+([\w$]+)|^export\s+(?:const\s+)?\{([^}]*)\}|^export\s+(default)\b/gm;

/** A name as it is compared: `base-button`, `BaseButton` and `baseButton` are one. */
const plain = (name: string): string => name.replace(/[-_]/g, '').toLowerCase();

/** `base/form/FormInput.vue` is `BaseFormInput`: folders go ahead of the name, but for those that it starts with. */
function componentName(parts: readonly string[]): string {
  const [name = '', ...reversed] = parts.toReversed();
  const folders = reversed.toReversed();
  const repeated = folders.findIndex((_, at) => name.startsWith(folders.slice(at).join('')));
  return (repeated < 0 ? folders : folders.slice(0, repeated)).join('') + name;
}

function componentsIn(workspace: Workspace, folders: readonly string[]): Map<string, Offer[]> {
  const offers = new Map<string, Offer[]>();
  for (const folder of folders) {
    for (const path of workspace.filesUnder(folder).filter((one) => one.endsWith('.vue'))) {
      const parts = plain(path.slice(folder.length + 1).replace(/(\/index)?(\.\w+)+$/, '')).split('/');
      const [whole, own = ''] = [componentName(parts), parts.at(-1)];
      pushTo(offers, whole, { path, exported: 'default' });
      if (own !== whole) pushTo(offers, own, { path, exported: 'default', isPossible: true });
    }
  }
  return offers;
}

function exportsIn(workspace: Workspace, folders: readonly string[]): Map<string, Offer[]> {
  const offers = new Map<string, Offer[]>();
  for (const path of folders.flatMap((folder) => workspace.filesIn(folder))) {
    const stem = /([\w-]+)\.m?[jt]s$/.exec(path)?.[1];
    const text = stem && !/\.(test|spec|d)\.\w+$/.test(path) ? (workspace.read(path) ?? '') : '';
    for (const [, one, list, isDefault] of text.matchAll(EXPORT)) {
      const camel = (stem ?? '').replace(/-(\w)/g, (_, letter: string) => letter.toUpperCase());
      if (isDefault) pushTo(offers, camel, { path, exported: 'default' });
      for (const name of (one ?? list)?.match(/[\w$]+(?=\s*(,|$))/g) ?? [])
        pushTo(offers, name, { path, exported: name });
    }
  }
  return offers;
}

export function readAutoImports(file: FrameworkFile, { folder, inner }: Application): void {
  const { workspace } = file;
  const text = workspace.read(file.path) ?? '';
  const isComponent = file.path.endsWith('.vue');
  const isServer = /^(src\/)?server\//.test(inner);
  const below = (...names: string[]): string[] =>
    SOURCE_FOLDERS.flatMap((source) => names.map((name) => joinPath(folder, source, name)));
  const values = workspace.memo(`auto-imports in ${folder} ${isServer}`, () =>
    exportsIn(workspace, below('shared/utils', ...(isServer ? ['server/utils'] : ['composables', 'utils', 'stores']))),
  );
  const components = isComponent
    ? workspace.memo(`components in ${folder}`, () => componentsIn(workspace, below('components')))
    : undefined;
  const imported = new Set(
    text.match(/\bimport\s[\w\s{},*$]*from\s*['"](?!#)/g)?.flatMap((clause) => clause.match(/[\w$]+/g) ?? []),
  );
  const tops = file.symbols.filter(({ parent }) => parent === undefined);
  const isOwn = (name: string): boolean => imported.has(name) || tops.some((symbol) => symbol.name === name);

  for (const [at, written] of text.split('\n').entries()) {
    const line = at + 1;
    const use = ({ path, exported, isPossible }: Offer, call?: { from: string }): void => {
      const used = file.exported(path, exported);
      if (used.kind !== 'symbol') return;
      const around = isComponent ? 'default' : tops.findLast(({ startLine }) => startLine <= line)?.name;
      file.use({ from: call?.from ?? around ?? '', line }, used, {
        isCall: Boolean(call),
        isPossible: isPossible || !call,
      });
    };
    for (const [name] of written.matchAll(/(?<![\w$]|[^.]\.)[A-Za-z_$][\w$]*/g)) {
      for (const offer of values.has(name) && !isOwn(name) ? (values.get(name) ?? []) : [])
        use(
          offer,
          file.calls.find((call) => call.line === line && call.name === name && call.receiver.kind === 'absent'),
        );
    }
    for (const [, tag = ''] of components
      ? written.matchAll(/(?:<|resolveComponent\(['"])([A-Z][\w-]*|[a-z]\w*-[\w-]+)/g)
      : []) {
      const offers = components?.get(plain(tag)) ?? components?.get(plain(tag).replace(/^lazy/, '')) ?? [];
      for (const offer of isOwn(tag) ? [] : offers) use(offer, { from: 'default' });
    }
  }
}

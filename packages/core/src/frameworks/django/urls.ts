// `urlpatterns`. Each pattern is a router of its own, so that one which several lists hold is still one route.

import type { FrameworkFile } from '../../model/framework-file.js';
import type { CodePlace } from '../../model/sites.js';
import { anyOf, firstGiven, HOLE, memberOf, type Traced, type TracedCall, UNTRACED } from '../../model/traced.js';
import { ADMIN, ADMIN_PAGE, SETTINGS, templateNode, URLCONF } from './names.js';
import { pathOfRegExp } from './patterns.js';
import { lastNameOf, originName, placeOf, symbolIn, TOP } from './values.js';
import { routeToView } from './views.js';

const PATTERN = /^(path|re_path|url)$/;
const MAX_NESTING = 24;

interface Reading {
  file: FrameworkFile;
  /** The file's patterns, by the ids of their calls. */
  places: Map<string, CodePlace>;
}

const routerOf = (path: string): string => `django urls ${path}`;

/** Makes a module's patterns those of `parent`, and has the code at `place` load them. */
export function includeModule(
  file: FrameworkFile,
  place: CodePlace,
  parent: string,
  path: string,
  namespace?: string,
): void {
  file.mount(place, parent, routerOf(path), { namespace });
  for (const symbol of ['', 'urlpatterns', 'handler400', 'handler403', 'handler404', 'handler500']) {
    const used = symbol ? file.exported(path, symbol) : ({ kind: 'symbol', path, symbol } as const);
    if (used.kind === 'symbol') file.use(place, used);
  }
}

function modulePath(file: FrameworkFile, value: Traced): string | undefined {
  const settled = file.settle(value);
  if (settled.kind === 'module') return settled.path;
  const name = /^(text|join)$/.test(settled.kind) ? file.text(settled) : undefined;
  return name ? file.resolve(name) : undefined;
}

function readInclude(reading: Reading, place: CodePlace, parent: string, call: TracedCall, depth: number): void {
  const { file } = reading;
  const given = file.settle(call.args[0]);
  // `include((patterns, 'app'))`
  const [first, second] = given.kind === 'list' ? given.parts : [];
  const pairedName = second && file.text(second);
  const included = pairedName && first ? first : given;
  const path = modulePath(file, included);
  const appName = (path && file.text(file.exported(path, 'app_name'))) || pairedName;
  const instance = file.text(call.args[1] ?? memberOf(call.keywords, 'namespace'));
  // A URL can be reversed by either name.
  for (const namespace of new Set([instance ?? appName, appName ?? instance]))
    file.mount(place, parent, call.id, { namespace });
  if (path) includeModule(file, place, call.id, path);
  else readPatterns(reading, call.id, included, depth + 1);
  if (file.text(included) === 'django.contrib.auth.urls') file.consume(templateNode(`registration/${HOLE}`), place);
}

function readPattern(reading: Reading, parent: string, call: TracedCall, depth: number): void {
  const { file, places } = reading;
  const place = places.get(call.id) ?? TOP;
  const argument = (name: string, at: number): Traced => call.args[at] ?? firstGiven(memberOf(call.keywords, name));
  const view = file.settle(argument('view', 1));
  const isInclude = view.kind === 'call' && lastNameOf(view.callee) === 'include';
  const isPrefix = isInclude || view.kind === 'list' || (view.kind !== 'symbol' && lastNameOf(view) === 'urls');
  const written = file.texts(argument('route', 0));
  const isRegExp = lastNameOf(call.callee) !== 'path';
  const path = anyOf(...written.map((text) => (isRegExp ? pathOfRegExp(text, isPrefix) : text)));
  file.mount(place, parent, call.id, { prefix: isPrefix ? path : undefined });
  if (isInclude) readInclude(reading, place, call.id, view, depth);
  else if (/admin\.(sites\.)?(site|AdminSite)\.urls$/.test(isPrefix ? originName(file, view) : '')) {
    file.mount(place, call.id, ADMIN, { namespace: 'admin' });
    file.route(place, { router: ADMIN, path: '{path*}', name: ADMIN_PAGE, handler: UNTRACED });
  } else if (isPrefix) readPatterns(reading, call.id, view, depth + 1);
  else routeToView(file, place, { router: call.id, path, name: file.text(argument('name', 3)) }, argument('view', 1));
}

function readPatterns(reading: Reading, parent: string, patterns: Traced, depth: number): void {
  const { file } = reading;
  const within = (parts: readonly Traced[], router = parent): void => {
    for (const part of parts) readPatterns(reading, router, part, depth + 1);
  };
  for (const value of depth > MAX_NESTING ? [] : file.options(patterns)) {
    if (value.kind === 'list' || value.kind === 'join') within(value.parts);
    else if (value.kind === 'member' && value.name === 'urls') file.mount(TOP, parent, value.holder);
    if (value.kind !== 'call') continue;
    const name = lastNameOf(value.callee);
    if (PATTERN.test(name)) readPattern(reading, parent, value, depth);
    else if (name === 'format_suffix_patterns') within(value.args);
    else if (name === 'i18n_patterns') {
      const isOptional = file.text(memberOf(value.keywords, 'prefix_default_language')) !== undefined;
      file.mount(TOP, parent, value.id, { prefix: isOptional ? anyOf('', '{language}/') : '{language}/' });
      within(value.args, value.id);
    }
  }
}

/** The hooks take no more than the patterns of a URLconf that is imported by its name. This adds what the file calls. */
function readImportedUrlconfs(file: FrameworkFile): void {
  for (const { name, args } of file.calls) {
    const module = name === 'import_module' ? file.text(args[0]) : undefined;
    const path = module?.endsWith('.urls') ? file.resolve(module) : undefined;
    if (!path) continue;
    for (const call of file.calls) {
      const used = file.exported(path, call.name);
      if (used.kind === 'symbol') file.use(call, used, { isCall: true, isPossible: true });
    }
  }
}

export function readUrls(file: FrameworkFile): void {
  readImportedUrlconfs(file);
  const list = file.symbols.find(({ name }) => name === 'urlpatterns');
  if (!list) return;
  const calls = file.calls.filter(({ name }) => PATTERN.test(name));
  const places = new Map<string, CodePlace>(calls.map((call) => [call.value.id, call]));
  readPatterns({ file, places }, routerOf(file.path), symbolIn(file, list.name), 0);
  // Additions to the list stand at the top of the file.
  file.use(placeOf(list), symbolIn(file, ''));
  for (const call of file.calls) if (call.name === 'include') file.explain(call);
  if (file.workspace.providers(SETTINGS).length === 0) file.provide(URLCONF, placeOf(list), UNTRACED);
}

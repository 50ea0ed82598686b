import { parseJsonObject } from '../../files/jsonc.js';
import { foldersAbove, joinPath } from '../../files/paths.js';
import type { Home, UsageRules } from '../../model/usage.js';

const TOOL_FILE =
  /(^|[/.-])(config|conf|rc|setup|preset|babel)(\.\w+)*\.[cm]?[jt]sx?$|(^|\/)(\w+file|jsx(-dev)?-runtime)\.[cm]?[jt]s$/;
const START_FILE = /^((src|lib|source)\/)?(main|index|server|app|cli|mod|worker|sw|service-worker|handler)\.\w+$/;
const IS_MODULE = /^\s*(import|export)\b|\b(module\.)?exports\b|\brequire\(/m;
const AMBIENT = /^\s*declare\s+(global|module)\b/m;
const CONFIGS = ['tsconfig.json', 'tsconfig.app.json', 'tsconfig.base.json', 'tsconfig.build.json'];
const PROTOCOL =
  /^(constructor|toJSON|toString|toLocaleString|valueOf|then|next|return|throw|handleEvent|acceptNode|start|pull|cancel|write|close|abort|transform|flush|\w+Callback|observedAttributes|displayName|defaultProps|propTypes|_(read|write|writev|transform|flush|final|destroy|construct))$/;

/**
 * A package that others may install offers its entry points, or with a wildcard among its `exports`, any file. With no
 * `exports`, nothing keeps its users from the other files. A bare `main` says little, since `npm init` writes one.
 */
function offerOf({ manifest }: Home): 'nothing' | 'main' | 'entries' | 'unguarded' | 'files' {
  const { value } = parseJsonObject(manifest || '{}');
  if (value.private === true || !(value.exports ?? value.main ?? value.module ?? value.types ?? value.files))
    return 'nothing';
  if (!value.exports) return (value.module ?? value.types ?? value.files ?? value.publishConfig) ? 'unguarded' : 'main';
  return /\*(?!\.(json|css)")/.test(JSON.stringify(value.exports ?? '')) ? 'files' : 'entries';
}

const offers = new WeakMap<Home, ReturnType<typeof offerOf>>();
function offered(home: Home): ReturnType<typeof offerOf> {
  if (!offers.has(home)) offers.set(home, offerOf(home));
  return offers.get(home) ?? 'nothing';
}

const DEFAULT_EXPORT = /^\s*(?:export\s+default\b|export\s*=|module\.exports\s*=)(.*)|\bas default\b/m;
const lettersOf = (text: string): string => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');

function doubtOfFile(path: string, source: string, home: Home): string | undefined {
  if (offered(home) === 'entries' || offered(home) === 'unguarded')
    return 'its package is published, so it may be there for others';
  if (/(^|\/)[+$[][^/]*$/.test(path)) return 'its name has a sign by which routers find files';
  if (!/\.[cm]?[jt]sx?$/.test(path)) return undefined;
  if (!/\bexports?\b/.test(source.replace(/\bexport\s*\{\s*\}/, '')))
    return 'it exports nothing, so it may be there for a tool or the build';
  const exported = DEFAULT_EXPORT.exec(source)?.[1];
  const [, name = ''] = /([^/.]+)\.[^/]*$/.exec(path.replace(/\/index(?=\.\w+$)/, '')) ?? [];
  return exported === undefined || lettersOf(exported.replace(/[({].*/, '')).includes(lettersOf(name))
    ? undefined
    : 'its default export is not named after it, as in files that tools load';
}

export const usage: UsageRules = {
  isEntry: (path, source, home) =>
    TOOL_FILE.test(path) ||
    START_FILE.test(path.slice(home.folder ? home.folder.length + 1 : 0)) ||
    AMBIENT.test(source) ||
    offered(home) === 'files',
  audienceOf({ path, name, head, isMember, isExported, source }, home) {
    // Markup may use whatever its scripts declare, and what a plain script declares is global.
    if (!/\.[cm]?[jt]sx?$/.test(path) || !IS_MODULE.test(source)) return 'outside';
    if (!isMember) return !isExported ? 'private' : offered(home) === 'unguarded' ? 'doubtful' : 'project';
    if (name.startsWith('#') || /\bprivate\b/.test(head)) return 'private';
    // Any function of a published package may return an instance.
    return offered(home) === 'nothing' ? 'project' : 'outside';
  },
  // A leading underscore tells the compiler and linters that a declaration is unused on purpose, as a check of types is.
  isCalledUnnamed: ({ name, head, isMember }) =>
    /\b(declare|override)\b/.test(head) || (isMember ? PROTOCOL.test(name) : name.startsWith('_')),
  doubtOfFile,
  defaultExport: DEFAULT_EXPORT,
  reflection: /[\w)]\[[^\]\n'"\d][^\]\n]*\]!?(\?\.)?\(|\bthis\[|\bReflect\.|getOwnPropertyNames|\beval\(|\bnew Proxy\b/,
  marksCallsOnLoad: true,
  rejectsUnusedHelpers: (path, textOf) =>
    foldersAbove(path).some((folder) =>
      CONFIGS.some((name) => /^[^/\n]*"noUnusedLocals"\s*:\s*true/m.test(textOf(joinPath(folder, name)))),
    ),
  comment: /^\s*(\/\/(?!\/)|\/?\*)(?!.*(\{|@jsx))/,
  exportLine: /^\s*(export\s+default\s+[\w$]+|(export\s+(type\s+)?|module\.exports\s*=\s*)\{[\w$\s,]*\});?\s*$/,
};

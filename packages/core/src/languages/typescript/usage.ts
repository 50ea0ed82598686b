import { parseJsonObject } from '../../files/jsonc.js';
import { foldersAbove, joinPath } from '../../files/paths.js';
import type { Home, UsageRules } from '../../model/usage.js';

const TOOL_FILE = /(^|[/.-])(config|conf|rc|setup|preset)(\.\w+)*\.[cm]?[jt]sx?$|(^|\/)\w+file\.[cm]?[jt]s$/;
const START_FILE = /^((src|lib|source)\/)?(main|index|server|app|cli|mod|worker|sw|service-worker|handler)\.\w+$/;
const IS_MODULE = /^\s*(import|export)\b|\b(module\.)?exports\b|\brequire\(/m;
const AMBIENT = /^\s*declare\s+(global|module)\b/m;
const CONFIGS = ['tsconfig.json', 'tsconfig.app.json', 'tsconfig.base.json', 'tsconfig.build.json'];
const PROTOCOL =
  /^(constructor|toJSON|toString|toLocaleString|valueOf|then|next|return|throw|handleEvent|\w+Callback|observedAttributes|displayName|defaultProps|propTypes|_(read|write|writev|transform|flush|final|destroy|construct))$/;

/** A package that others may install offers its entry points, or with a wildcard among its `exports`, any file. */
function offerOf({ manifest }: Home): 'nothing' | 'entries' | 'files' {
  const { value } = parseJsonObject(manifest || '{}');
  if (value.private === true || !(value.exports ?? value.main ?? value.module ?? value.types ?? value.files))
    return 'nothing';
  return /\*(?!\.(json|css)")/.test(JSON.stringify(value.exports ?? '')) ? 'files' : 'entries';
}

const offers = new WeakMap<Home, ReturnType<typeof offerOf>>();
function offered(home: Home): ReturnType<typeof offerOf> {
  if (!offers.has(home)) offers.set(home, offerOf(home));
  return offers.get(home) ?? 'nothing';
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
    if (!isMember) return isExported ? 'project' : 'private';
    if (name.startsWith('#') || /\bprivate\b/.test(head)) return 'private';
    // Any function of a published package may return an instance.
    return offered(home) === 'nothing' ? 'project' : 'outside';
  },
  isCalledUnnamed: ({ name, head, isMember }) =>
    /\b(declare|override)\b/.test(head) || (isMember && PROTOCOL.test(name)),
  reflection: /[\w)]\[[^\]\n'"\d][^\]\n]*\]!?(\?\.)?\(|\bthis\[|\bReflect\.|getOwnPropertyNames|\beval\(|\bnew Proxy\b/,
  marksCallsOnLoad: true,
  rejectsUnusedHelpers: (path, textOf) =>
    foldersAbove(path).some((folder) =>
      CONFIGS.some((name) => /^[^/\n]*"noUnusedLocals"\s*:\s*true/m.test(textOf(joinPath(folder, name)))),
    ),
  comment: /^\s*(\/\/(?!\/)|\/?\*)(?!.*(\{|@jsx))/,
  exportLine: /^\s*(export\s+default\s+[\w$]+|(export\s+(type\s+)?|module\.exports\s*=\s*)\{[\w$\s,]*\});?\s*$/,
};

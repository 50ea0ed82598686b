// The names that GORM gives to tables and columns.

import { nameOf } from '../../files/paths.js';
import type { FrameworkFile } from '../../model/framework-file.js';

const INITIALISMS =
  /API|ASCII|CPU|CSS|DNS|EOF|GUID|HTML|HTTP|ID|IP|JSON|LHS|QPS|RAM|RHS|RPC|SLA|SMTP|SSH|TLS|TTL|UID|UI|UUID|URI|URL|UTF8|VM|XML|XSRF|XSS/g;

/** `user_id` for `UserID`, and `user_ids` for `UserIDs`. */
export const snakeCase = (name: string): string =>
  name
    .replace(INITIALISMS, (word) => word.charAt(0) + word.slice(1).toLowerCase())
    .replace(/(?<=[^A-Z_])(?=[A-Z](?!_))|(?<=[A-Z])(?=[A-Z][a-z])/g, '_')
    .toLowerCase();

/** The first that matches applies. */
const PLURALS: [ending: RegExp, replacement: string][] = [
  [/^(equipment|information|rice|money|species|series|fish|sheep|jeans|police)$/, '$1'],
  [/person$/, 'people'],
  [/man$/, 'men'],
  [/child$/, 'children'],
  [/(quiz)$/, '$1zes'],
  [/^ox(en)?$/, 'oxen'],
  [/^([ml])(ouse|ice)$/, '$1ice'],
  [/(matr|vert|ind)(ix|ex)$/, '$1ices'],
  [/(x|ch|ss|sh|bus|alias|status|campus|buffalo|tomato)$/, '$1es'],
  [/([^aeiouy]|qu)y$/, '$1ies'],
  [/([^f])fe$|([lr])f$/, '$1$2ves'],
  [/(s|^ax|^test)is$/, '$1es'],
  [/([ti])(a|um)$/, '$1a'],
  [/(octop|vir)(us|i)$/, '$1i'],
  [/s$/, 's'],
  [/[a-z]$/, '$&s'],
];

function pluralOf(name: string): string {
  const rule = PLURALS.find(([ending]) => ending.test(name));
  return rule ? name.replace(...rule) : name;
}

export interface Naming {
  isSingular: boolean;
  prefix: string;
}

/** Only these are searched for the settings, or an edit to any file would have every model read again. */
const MAY_CONNECT = /db|data|orm|sql|postgres|conn|init|main|setup|boot|stor|config|client|models?\.go/;

/** Undefined if the text has no such setting. */
function namingIn(text: string): Naming | undefined {
  const code = /NamingStrategy|SingularTable/.test(text) ? text.replace(/^\s*\/\/.*/gm, '') : '';
  const isSingular = /\bSingularTable\s*[:(]\s*true/.test(code);
  const prefix = /\bTablePrefix\s*:\s*"([\w.]+)"/.exec(code)?.[1] ?? '';
  return isSingular || prefix ? { isSingular, prefix } : undefined;
}

export function namingOf({ workspace, packageFolder }: FrameworkFile): Naming {
  const folder = packageFolder();
  return workspace.memo(`gorm naming ${folder}`, () => {
    const paths = workspace.filesUnder(folder).filter((path) => /(?<!_test)\.go$/.test(path));
    const [found] = paths.flatMap((path) =>
      MAY_CONNECT.test(nameOf(path)) ? (namingIn(workspace.read(path) ?? '') ?? []) : [],
    );
    return found ?? { isSingular: false, prefix: '' };
  });
}

/** Says so where this file sets a way of naming that `namingOf` does not know. */
export function checkNaming(file: FrameworkFile): void {
  for (const call of file.isTest ? [] : file.calls) {
    if (call.name !== 'NamingStrategy' && call.name !== 'SingularTable') continue;
    const { isSingular, prefix } = namingOf(file);
    const settings: Record<string, string> = { SingularTable: String(isSingular), TablePrefix: prefix };
    const given =
      call.name === 'SingularTable' ? [[call.name, call.args[0]] as const] : file.entries(call.value.keywords);
    if (given.every(([key, value]) => key === 'IdentifierMaxLength' || (settings[key] ?? 'false') === file.text(value)))
      continue;
    const reason = 'names tables in a way that is not read, so they are listed under their default names';
    file.unknown({ code: 'computed_table', line: call.line, reason, scope: 'tables' });
  }
}

export const defaultTable = ({ isSingular, prefix }: Naming, type: string): string =>
  prefix + (isSingular ? snakeCase(type) : pluralOf(snakeCase(type)));

/** A name in lower case is taken as it is. */
export const joinTable = (naming: Naming, written: string): string =>
  written === written.toLowerCase() ? naming.prefix + written : defaultTable(naming, written);

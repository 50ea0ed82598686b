// Mapper interfaces: each method runs the statement of its name, or the one in its annotation.

import { keyOf } from '../../languages/jvm/resolve.js';
import type { Call, FrameworkFile } from '../../model/framework-file.js';
import { attribute, isForeign, type OwnType, typesIn } from '../spring/annotations.js';
import { provideBean } from '../spring/beans.js';
import { isStatement, mapperKey, symbolOf } from './format.js';
import { fragmentsFor, partNamed, partsAt, readStatement, symbolAt } from './statements.js';
import { parseXml, sqlOf } from './xml.js';

const STATEMENT = /^(Select|Insert|Update|Delete)$/;
const PROVIDER = /^(Select|Insert|Update|Delete)Provider$/;
const SESSION_CALL = /^(select(One|List|Map|Cursor)?|insert|update|delete)$/;
/** These write statements of their own. */
const UNREAD = /^(com\.baomidou\.mybatisplus(?=\.core\.mapper)|tk\.mybatis|org\.mybatis\.dynamic|com\.mybatisflex)\b/;

/** Says whether any file has its statements. */
function tieToStatements(file: FrameworkFile, type: OwnType): boolean {
  const { workspace } = file;
  const files = workspace
    .providers(mapperKey(type.symbol))
    .filter(({ value }) =>
      workspace.providers(keyOf(value.replace(/\$.*/, ''))).some(({ path }) => path === file.path),
    );
  const members = files.length > 0 ? file.members(type) : undefined;
  for (const part of files.flatMap(({ path }) => partsAt(file, path))) {
    const method = isStatement(part.element) ? members?.get(symbolOf(part.element)) : undefined;
    if (!method) continue;
    const own = method.path === file.path ? file.symbols.find(({ name }) => name === method.symbol) : undefined;
    // A base's method serves each of its heirs.
    file.use({ path: method.path, from: method.symbol, line: own?.startLine ?? 1 }, symbolAt(part), {
      isCall: true,
      isPossible: !own,
    });
  }
  return files.length > 0;
}

function readAnnotation(file: FrameworkFile, call: Call): void {
  const text = attribute(file, call.value, 'value')
    .map((part) => file.texts(part)[0] ?? '')
    .join(' ');
  const isScript = /^\s*<script>/.test(text);
  const root = isScript ? parseXml(text) : { ...parseXml(''), children: [text] };
  readStatement(file, call, sqlOf(root, fragmentsFor(file)));
}

export function readMappers(file: FrameworkFile): void {
  const isImported = file.imports.some(({ specifier }) => /^org\.(apache\.ibatis|mybatis)\b/.test(specifier));
  const unread = (line: number, what: string): void =>
    file.unknown({
      code: 'unread_orm',
      line,
      reason: `uses ${what}, whose table accesses are not read`,
      scope: 'tables',
    });
  const generator = file.imports.find(({ specifier }) => UNREAD.test(specifier));
  if (generator) unread(generator.line, UNREAD.exec(generator.specifier)?.[0] ?? '');
  const annotations = isImported ? file.decorators : [];
  for (const type of typesIn(file, 'interface')) {
    const isMarked = annotations.some(({ name, from }) => name === 'Mapper' && from === type.symbol);
    if ((tieToStatements(file, type) || isMarked) && !file.isTest) provideBean(file, type, 'data', type.symbol);
  }
  for (const call of annotations) {
    if (isForeign(call, STATEMENT)) readAnnotation(file, call);
    else if (isForeign(call, PROVIDER)) unread(call.line, `@${call.name}`);
  }
  for (const call of isImported ? file.calls : []) {
    const id = isForeign(call, SESSION_CALL) ? file.text(call.args[0]) : undefined;
    const part = id ? partNamed(file, 'select', id) : undefined;
    if (part) file.use(call, symbolAt(part), { isCall: true });
  }
}

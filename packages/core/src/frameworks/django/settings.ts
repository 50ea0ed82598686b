// The code that settings name, and that Django runs for requests.

import type { FrameworkFile } from '../../model/framework-file.js';
import { type Traced, UNTRACED } from '../../model/traced.js';
import { ANY_REQUEST, settingNode, URLCONF } from './names.js';
import { includeModule } from './urls.js';
import { dottedSymbol, explainString, type OwnSymbol, placeOf, symbolIn, useWhole } from './values.js';

const RUN_FOR_REQUESTS = /^(MIDDLEWARE|TEMPLATES|REST_FRAMEWORK)$/;
const MAX_NESTING = 6;

const siteOf = (file: FrameworkFile): string => `django site ${file.packageFolder()}`;

function stringsIn(file: FrameworkFile, given: Traced, depth = 0): string[] {
  return (depth > MAX_NESTING ? [] : file.options(given)).flatMap((value) => {
    if (value.kind === 'text') return [value.value];
    const parts = value.kind === 'object' ? value.entries.map(([, part]) => part) : 'parts' in value ? value.parts : [];
    return parts.flatMap((part) => stringsIn(file, part, depth + 1));
  });
}

function readNamedCode(file: FrameworkFile, setting: OwnSymbol): void {
  const place = placeOf(setting);
  for (const dotted of stringsIn(file, symbolIn(file, setting.name))) {
    const code = dottedSymbol(file, dotted);
    if (!code) continue;
    useWhole(file, place, code);
    if (setting.name === 'MIDDLEWARE') file.middleware(place, siteOf(file), [code, ...file.members(code).values()]);
    explainString(file, dotted, setting.startLine);
  }
  file.explainSymbol(setting.name);
  for (const node of [ANY_REQUEST, settingNode(setting.name)]) file.provide(node, place, UNTRACED);
}

function readRoot(file: FrameworkFile, setting: OwnSymbol): void {
  const place = placeOf(setting);
  file.router(siteOf(file), { isApp: true });
  file.explainSymbol(setting.name);
  file.provide(URLCONF, place, UNTRACED);
  for (const module of file.texts(symbolIn(file, setting.name))) {
    const path = file.resolve(module);
    if (path) includeModule(file, place, siteOf(file), path);
  }
}

export function readSettings(file: FrameworkFile): void {
  for (const symbol of file.isTest && !/settings/.test(file.path) ? [] : file.symbols) {
    if (symbol.name === 'ROOT_URLCONF') readRoot(file, symbol);
    else if (RUN_FOR_REQUESTS.test(symbol.name)) readNamedCode(file, symbol);
  }
}

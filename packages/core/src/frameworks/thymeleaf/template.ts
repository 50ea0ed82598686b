// What a template names: other templates, members of objects, and routes.

import type { FrameworkFile } from '../../model/framework-file.js';
import type { CodePlace } from '../../model/sites.js';
import { HOLE, UNTRACED } from '../../model/traced.js';
import { provideBean } from '../spring/beans.js';
import { contextPathOf } from '../spring/settings.js';

const TEMPLATE_PATH = /(?:^|\/)(?:resources|WEB-INF)\/templates\/(.+)\.html$/;
/** An attribute of a dialect, or an expression inlined in text. */
const CODE = /\b(?:data-)?(?:th|layout|sec)[:-]([\w-]+)\s*=\s*(?:"([^"]*)"|'([^']*)')|\[[[(](.*?)[\])]\]/gs;
const INCLUDES = /^(replace|insert|include|substituteby|decorate|decorator)$/;
const EXPRESSION = /[$*]\{((?:[^{}]|\{[^{}]*\})*)\}/g;
const COMPUTED = /__.*?__|[$*]\{[^}]*\}/g;

/** `name` may end in a fragment's selector. */
export function useTemplate(file: FrameworkFile, place: CodePlace, name: string): void {
  const plain = (name.split('::')[0] ?? '').trim().replace(/^\/|\.html$/g, '');
  if (plain && plain !== 'this') file.consume({ kind: 'template', name: plain }, place, { isCertain: true });
}

function readFragments(file: FrameworkFile, place: CodePlace, attribute: string, code: string): void {
  const named = [...code.matchAll(/~\{([^~]*?)(?:::|\}\s*(?:$|[,):?])|(?<=\w)\s*\()/g)].map(([, name = '']) => name);
  // Without `~{…}` the whole value is the name. A lone variable holds a fragment that its giver has named.
  const isBare = INCLUDES.test(attribute) && !code.includes('~{') && !/^\s*\$\{\w+\}\s*$/.test(code);
  for (const name of isBare ? [code.split(/::|\(/)[0] ?? ''] : named) {
    const known = name
      .replace(COMPUTED, HOLE)
      .replace(/['|]|\s*\+\s*/g, '')
      .trim();
    useTemplate(file, place, /^[\w/.\0-]*$/.test(known) ? known : HOLE);
  }
}

/** Types are not known here, so a name stands for every member that it could mean. */
function readMembers(file: FrameworkFile, place: CodePlace, attribute: string, code: string): void {
  const names = new Set<string>();
  const addProperty = (name: string): void => {
    const capitalised = name.charAt(0).toUpperCase() + name.slice(1);
    for (const prefix of attribute === 'field' ? ['get', 'is', 'set'] : ['get', 'is']) names.add(prefix + capitalised);
  };
  for (const [whole, expression = ''] of code.matchAll(EXPRESSION)) {
    for (const [, before, name = '', call] of expression
      .replace(/'[^']*'/g, '')
      .matchAll(/([.#@]?)([a-z]\w*)(\()?/gi)) {
      // In `${owner.name}`, `owner` is a variable; in `*{name}`, `name` is a member of the selected object.
      if (before !== '.' && (before || whole.startsWith('$'))) continue;
      names.add(name);
      if (!call) addProperty(name);
    }
  }
  // A fragment may be given the name of a property, as in `input('Name', 'firstName')`.
  if (INCLUDES.test(attribute)) for (const [, name = ''] of code.matchAll(/'([a-z]\w*)'/g)) addProperty(name);
  for (const name of names) file.use(place, { family: 'JVM', name }, { isCall: true });
}

function readLinks(file: FrameworkFile, place: CodePlace, attribute: string, code: string): void {
  for (const [, link = ''] of code.replace(COMPUTED, HOLE).matchAll(/@\{((?:[^{}()]|\{[^{}]*\})*)/g)) {
    const path = link
      .replace(/\{[^}]*\}/g, HOLE)
      .replace(/['|]|\s*\+\s*/g, '')
      .trim();
    const url = /^\/(?!\/)/.test(path) ? contextPathOf(file) + path : path;
    file.request(place, { method: attribute === 'href' ? 'GET' : undefined, url, isLink: true });
  }
}

export function readTemplate(file: FrameworkFile): void {
  const [, name] = TEMPLATE_PATH.exec(file.path) ?? [];
  const text = name === undefined ? '' : (file.workspace.read(file.path) ?? '');
  if (name === undefined || !(/\bth[:-]\w/.test(text) || file.dependsOn('spring-boot-starter-thymeleaf'))) return;
  const top = { from: '', line: 1 };
  file.provide({ kind: 'template', name }, top, UNTRACED);
  // Any running server may answer with an error page.
  if (/^error(\/|$)/.test(name)) provideBean(file, top, 'component', name);
  let [line, position] = [1, 0];
  for (const match of text.matchAll(CODE)) {
    line += text.slice(position, match.index).split('\n').length - 1;
    position = match.index;
    const [, attribute = '', ...values] = match;
    for (const read of [readFragments, readMembers, readLinks])
      read(file, { from: '', line }, attribute, values.join(''));
  }
}

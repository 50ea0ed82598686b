// Files of translations, read into what the screen shows and the key by which code asks for it.
import type * as Yaml from 'yaml';
import { parseJsonObject } from '../../files/jsonc.js';
import { extensionOf } from '../../files/paths.js';
import { isRecord } from '../../support/collections.js';
import { lazyModule } from '../../support/lazy.js';

export interface Message {
  key: string;
  text: string;
}

const loadYaml = lazyModule<typeof Yaml>('yaml');

/** `de/`, `pt_BR.json`, `messages.zh-Hans.xlf`. */
const LANGUAGE = /(?:^|[/._-])([a-z]{2})(?:[_-][A-Za-z]{2,4})?(?=[/.])/g;
const PLURAL_FORM = /[._](?:zero|one|two|few|many|other|plural|message|defaultMessage)$/;
const ENTITIES: Record<string, string> = { amp: '&', lt: '<', gt: '>', quot: '"', apos: "'" };

/** Whether it is in English, or names no language and so holds the defaults. */
export function isDefaultCatalog(path: string): boolean {
  const languages = [...path.matchAll(LANGUAGE)].map(([, language]) => language);
  return languages.length === 0 || languages.includes('en');
}

function messagesOfTree(value: unknown, key = ''): Message[] {
  if (typeof value === 'string') return [{ key: key.replace(PLURAL_FORM, ''), text: value }];
  if (!isRecord(value)) return [];
  return Object.entries(value).flatMap(([name, inner]) => messagesOfTree(inner, key ? `${key}.${name}` : name));
}

/** Aliases are left unresolved, and a faulty file gives what could be read. */
function messagesOfYaml(text: string): Message[] {
  const { isMap, isScalar, parseDocument } = loadYaml();
  const plain = (node: unknown): unknown => {
    if (isMap(node)) return Object.fromEntries(node.items.map(({ key, value }) => [String(key), plain(value)]));
    return isScalar(node) ? node.value : undefined;
  };
  return messagesOfTree(plain(parseDocument(text, { uniqueKeys: false }).contents));
}

function messagesOfGettext(text: string): Message[] {
  let key = '';
  // A string may go on over several lines.
  const statements = text.replace(/"\s*\n"/g, '').matchAll(/^(msgid|msgstr)(?:\[\d+\])? "(.*)"/gm);
  return [...statements].flatMap(([, word, written = '']) => {
    const value = written.replace(/\\[nt]/g, ' ').replaceAll('\\', '');
    if (word === 'msgid') key = value;
    return key && value ? [{ key, text: value }] : [];
  });
}

/** A template holds the source text, and other code may name the unit's id. */
function messagesOfXliff(text: string): Message[] {
  return text.split(/<(?:trans-)?unit\b/).flatMap((unit) => {
    const [source, target] = ['source', 'target'].map((tag) =>
      new RegExp(`<${tag}\\b[^>]*>(.*?)</${tag}>`, 's')
        .exec(unit)?.[1]
        ?.replace(/<[^<>]*>/g, '{}')
        .replace(/&(\w+);/g, (whole, name: string) => ENTITIES[name] ?? whole),
    );
    const id = /^[^>]*\bid="([a-z][^"]*)"/i.exec(unit)?.[1];
    const keys = [source, id].flatMap((key) => key ?? []);
    return keys.map((key) => ({ key, text: target ?? source ?? '' }));
  });
}

function messagesOfProperties(text: string): Message[] {
  return [...text.matchAll(/^([\w.-]+)[ \t]*[=:](.*)/gm)].map(([, key = '', value = '']) => ({
    key,
    text: value.replace(/\\u([\da-f]{4})/gi, (_, code: string) => String.fromCharCode(Number.parseInt(code, 16))),
  }));
}

export function readCatalog(path: string, text: string): Message[] {
  const extension = extensionOf(path);
  if (extension === '.properties') return messagesOfProperties(text);
  if (extension.startsWith('.po')) return messagesOfGettext(text);
  if (extension.startsWith('.xl')) return messagesOfXliff(text);
  return extension.startsWith('.y') ? messagesOfYaml(text) : messagesOfTree(parseJsonObject(text).value);
}

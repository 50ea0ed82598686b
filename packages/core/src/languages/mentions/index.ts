// Finds the names that stand in strings, configs and templates. It goes by patterns, so it serves any language.

import { extensionOf, nameOf } from '../../files/paths.js';
import type { Language } from '../../model/language.js';
import type { Mention } from '../../model/mentions.js';
import { COMPILED_MARKUP, namesInCompiledMarkup } from './markup-code.js';
import { namesInTemplate } from './templates.js';
import { namesInConfig, namesInStrings, type WrittenName } from './values.js';

const TEMPLATE =
  /^\.(x?html?|jinja2?|j2|hbs|handlebars|mustache|ejs|njk|pug|twig|liquid|t(m)?pl|gohtml|jspx?|ftlh?|vm|erb|tera|txt)$/;
const CONFIG = /^\.(ya?ml|json[5c]?|toml|ini|cfg|conf|xml|properties|factories|imports|tf|graphqls?|gql|proto)$/;
const CONFIG_NAME = /^(Procfile|Dockerfile|crontab)/;
/** Words for people, lists of packages, and records of data. */
const NAMES_NO_CODE = /(^|\/)(locales?|i18n|l10n|lang|translations?|messages)\/|[.-]lock\.\w+$|shrinkwrap/;

/** A larger file is data, and a file with more names singles none of them out. */
const MAX_CONFIG_LENGTH = 200_000;
const MAX_MENTIONS = 2000;

function namesIn(path: string, text: string, language: Language | undefined): [Mention['place'], WrittenName[]] {
  if (language?.depth === 'graph') return ['string', language.isTest?.(path) ? [] : namesInStrings(text)];
  if (COMPILED_MARKUP.test(extensionOf(path))) return ['template', namesInCompiledMarkup(text)];
  if (TEMPLATE.test(extensionOf(path))) return ['template', namesInTemplate(text)];
  const isConfig =
    CONFIG.test(extensionOf(path)) || CONFIG_NAME.test(nameOf(path)) || path.includes('META-INF/services/');
  return [
    'config',
    isConfig && !NAMES_NO_CODE.test(path) && text.length <= MAX_CONFIG_LENGTH ? namesInConfig(text) : [],
  ];
}

/** Each name once, at its first line. */
export function mentionsIn(path: string, text: string, language: Language | undefined): Mention[] {
  const [place, names] = namesIn(path, text, language);
  const mentions = new Map<string, Mention>();
  let line = 1;
  let lineEnd = text.indexOf('\n');
  for (const { name, qualifier, position } of names) {
    for (; lineEnd >= 0 && lineEnd < position; lineEnd = text.indexOf('\n', lineEnd + 1)) line++;
    const key = `${qualifier} ${name}`;
    if (!mentions.has(key) && mentions.size < MAX_MENTIONS) mentions.set(key, { place, name, qualifier, line });
  }
  return [...mentions.values()];
}

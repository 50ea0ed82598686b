// Strings and config values that are a name or a path to one: `sendMail`, `app.tasks.send`, `app.cli:main`, `Shop::pay`.

export interface WrittenName {
  name: string;
  qualifier: string;
  /** They come in the order of the text. */
  position: number;
}

const MIN_NAME_LENGTH = 3;
/** Names are seldom in capitals, which is how environment variables and constants' own values are written. */
const HAS_LOWER_CASE = /[a-z]/;
const FILE_ENDING = /^(html?|css|json|[cm]?[jt]sx?|java|kt|ya?ml|toml|xml|txt|csv|sql|log|png|svg|pdf|zip)$/;
const PATH_AND_NAME = /^(?:([\w$./:-]*[\w$])(?:\.|::?|#|@))?([A-Za-z_$][\w$]*)$/;

function writtenName(text: string, position: number): WrittenName[] {
  const [, qualifier = '', name = ''] = PATH_AND_NAME.exec(text) ?? [];
  const isName = name.length >= MIN_NAME_LENGTH && (qualifier ? !FILE_ENDING.test(name) : HAS_LOWER_CASE.test(name));
  return isName ? [{ name, qualifier, position }] : [];
}

/** Not a key, as in `{ "name": … }` or `row["name"]`. */
const STRING = /(?<![\w)\]]\[)(["'])([\w$.][\w$./:#@-]{2,199})\1(?!\s*:[^:])/g;
const IMPORT_OR_COMMENT = /^\s*(#|\/?\*|import\b|__all__)|\/\/|(\bfrom|\b(require|import)\()\s*$/;
const MAX_LOOK_BACK = 200;

export function namesInStrings(text: string): WrittenName[] {
  return [...text.matchAll(STRING)].flatMap(({ 1: quote, 2: content = '', index }) => {
    const before = text.slice(Math.max(0, index - MAX_LOOK_BACK), index);
    const lineSoFar = before.slice(before.lastIndexOf('\n') + 1);
    // A message may quote a name, as in "'save' takes a path".
    const isInMessage = lineSoFar.split(quote === '"' ? "'" : '"').length % 2 === 0;
    return isInMessage || IMPORT_OR_COMMENT.test(lineSoFar) ? [] : writtenName(content, index);
  });
}

/** A comment, or a word with what follows it if that makes it a key. */
const CONFIG_PART = /(?:^|\s)(?:#|\/\/).*|<!--[^>]*|([\w$][\w$./:#@-]*[\w$])(["']?[ \t]*(?:=|:(?!\S)|:["'[{]))?/gm;
/** One word of a sentence is no name, unless it is written like one. */
const WRITTEN_LIKE_CODE = /[a-z][A-Z]|\w[_.:#@]\w/;
const MAX_WORD_LENGTH = 200;

export function namesInConfig(text: string): WrittenName[] {
  return [...text.matchAll(CONFIG_PART)].flatMap(({ 1: word, 2: keyMark, index }) => {
    if (!word || keyMark || word.length > MAX_WORD_LENGTH || /[</]/.test(text.charAt(index - 1))) return [];
    const isWholeValue =
      /[:=>[,-]\s*["']?$/.test(text.slice(Math.max(0, index - 4), index)) && text.charAt(index + word.length) !== ' ';
    return isWholeValue || WRITTEN_LIKE_CODE.test(word) ? writtenName(word, index) : [];
  });
}

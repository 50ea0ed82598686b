// Finds a commit's changes of signature, and the calls that it changed with them. It reads plain text and shares nothing
// with the library, so that a call which the graph cannot bind still counts.

const DEFINITIONS = {
  ts: /\bfunction\s+(\w+)(?:<[^(]*>)?\(|\bconst (\w+) = (?:async )?\(|^[ \t]+(?:(?:public|private|protected|static|async) )*(\w+)(?: = (?:async )?)?\(/gm,
  py: /\bdef (\w+)\(/g,
  go: /^func (?:\([^)]*\) )?(\w+)(?:\[[^(]*\])?\(|^\t([A-Z]\w*)\(/gm,
  java: /^[ \t]+(?!return |new |else |throw )(?:[\w.?[\]<>,@]+ )+(\w+)\(/gm,
  rs: /\bfn (\w+)(?:<[^(]*>)?\(/g,
};
/** What has to follow the parameters, where the start of a definition also fits a call. */
const BODIES = { ts: /^\s*(:[^;]*?)?(=>|\{)/, java: /^\s*(throws [\w, .]+)?[{;]/, go: /^ \S/ };
const KEYWORD = /^(if|for|while|switch|catch|function|return|super|synchronized)$/;
const TOKEN =
  /"""[\s\S]*?"""|"(?:\\.|[^"\\\n])*"|`[^`]*`|(?<![&<\w])'(?:\\.|[^'\\\n])*'|\/\/.*|\/\*[\s\S]*?\*\/|# .*|[=-]>|[\s\S]/y;

export const languageOf = (path) => /\.(ts|py|go|java|rs)x?$/.exec(path)?.[1];

/** The items of the list that opens just before `start`. Among parameters, `<` opens a type's arguments. */
function listAt(text, start, isParameters) {
  const [opens, closes] = isParameters ? ['([{<', ')]}>'] : ['([{', ')]}'];
  const items = [''];
  let depth = 0;
  TOKEN.lastIndex = start;
  for (let match = TOKEN.exec(text); match; match = TOKEN.exec(text)) {
    const [token] = match;
    if (/^(\/[/*]|# )/.test(token)) continue;
    if (opens.includes(token)) depth++;
    else if (closes.includes(token) && depth-- === 0)
      return { start, end: match.index, items: items.map((item) => item.replace(/\s+/g, ' ').trim()).filter(Boolean) };
    if (token === ',' && depth === 0) items.push('');
    else items[items.length - 1] += token;
  }
  return undefined;
}

function definitionsIn(language, text) {
  return [...text.matchAll(DEFINITIONS[language])].flatMap((match) => {
    const written = match.slice(1).find(Boolean);
    const list = listAt(text, match.index + match[0].length, true);
    const rest = list ? text.slice(list.end + 1, list.end + 300) : '';
    if (!list || KEYWORD.test(written) || BODIES[language]?.test(rest) === false) return [];
    const isConstructor = written === 'constructor' || written === '__init__';
    const name = isConstructor
      ? [...text.slice(0, match.index).matchAll(/^\s*(?:\w+ )*class (\w+)/gm)].at(-1)?.[1]
      : written;
    return name ? [{ name, ...list }] : [];
  });
}

const keyOf = ({ items }) => items.join().replace(/[\s,]/g, '');
const onlyIn = (one, other) => one.filter((list) => !other.some((kept) => keyOf(kept) === keyOf(list)));

function callsIn(language, text, name, definitions) {
  return [...text.matchAll(new RegExp(`\\b${name}\\(`, 'g'))].flatMap(({ index, 0: found }) => {
    const list = listAt(text, index + found.length, false);
    const lineSoFar = text.slice(text.lastIndexOf('\n', index) + 1, index);
    const isComment = (language === 'py' ? /#|>>>/ : /\/\/|^\s*\/?\*/).test(lineSoFar);
    return list && !isComment && !definitions.some(({ start }) => start === list.start) ? [list] : [];
  });
}

const keywordOf = (argument) => /^(\w+) ?=[^=]/.exec(argument)?.[1];

/** Whether a call has a number of arguments, and keywords, that these parameters allow. */
function fits(language, { items: written }, { items: args }) {
  if (args.some((one) => /^(\*|\.\.\.)|\.\.\.$/.test(one) && (language === 'py' || one.includes('...')))) return true;
  const items = written.filter((one) => !/^(&?('\w+ )?(mut )?self|cls|this)\b|^[*/]$/.test(one));
  const isRest = (one) => (language === 'py' ? one.startsWith('*') : /^[^{]*\.\.\./.test(one));
  const plain = items.filter((one) => !isRest(one));
  const withoutBrackets = (one) => one.replace(/\{.*\}|\(.*\)|=>/g, '');
  const required = plain.filter((one) => !/^\w+\?|=/.test(withoutBrackets(one)));
  if (language !== 'py') return args.length >= required.length && (args.length <= plain.length || items.some(isRest));
  const [keywords, nameOf] = [args.flatMap((one) => keywordOf(one) ?? []), (one) => /\w*/.exec(one)[0]];
  const positional = args.length - keywords.length;
  return (
    (positional <= plain.length || items.some((one) => /^\*\w/.test(one))) &&
    keywords.every(
      (key) => plain.slice(positional).map(nameOf).includes(key) || items.some((one) => one.startsWith('**')),
    ) &&
    required.every((one) => plain.indexOf(one) < positional || keywords.includes(nameOf(one)))
  );
}

/**
 * `files` are `{ path, before, after }`. Each result has the `edits` that give one name its new parameters, and the
 * `calls` of that name whose arguments the commit changed.
 */
export function signatureChanges(files) {
  const read = files.map((file) => {
    const language = languageOf(file.path);
    return { ...file, language, old: definitionsIn(language, file.before), now: definitionsIn(language, file.after) };
  });
  const named = (lists, name) => lists.filter((list) => list.name === name);
  const names = new Set(read.flatMap(({ old }) => old.map(({ name }) => name)));
  return [...names].flatMap((name) => {
    const edits = read.flatMap(({ path, language, after, old, now }) => {
      const [was, is] = [named(old, name), named(now, name)];
      const pairs = was.length === is.length && onlyIn(was, is).length > 0 ? was.map((one, at) => [one, is[at]]) : [];
      return pairs
        .filter(([one, other]) => keyOf(one) !== keyOf(other))
        .map(([one, other]) => ({ path, language, old: one, now: other, text: after.slice(other.start, other.end) }));
    });
    const callers = read.filter(({ language }) => edits.some((edit) => edit.language === language));
    const calls = callers.flatMap(({ path, language, before, after, old, now }) => {
      const [was, is] = [callsIn(language, before, name, old), callsIn(language, after, name, now)];
      // A call that went, with none new in its file, was deleted rather than changed.
      const changed = onlyIn(is, was).length > 0 ? onlyIn(was, is) : [];
      const mustChange = (call) =>
        edits.some((edit) => fits(language, edit.old, call) && !fits(language, edit.now, call));
      return changed.map((call) => ({ path, start: call.start, mustChange: mustChange(call) }));
    });
    return calls.length > 0 ? [{ name, edits, calls }] : [];
  });
}

// The words of a statement that may name code. Documents are freer than notes: they hold commands, links and patterns.
import { mentionsIn } from '../anchors/mentions.js';

export interface Name {
  kind: 'path' | 'identifier' | 'route';
  text: string;
  /** In backticks, or a link's target. */
  isMarked: boolean;
  /** Written with brackets, as `save()`. */
  isCall: boolean;
}

const SPAN = /`([^`]+)`/g;
const LINK = /!?\[([^\]]*)\]\(([^)\s]*)[^)]*\)/g;
const WEB_ADDRESS = /\b(?:https?:\/\/|www\.)\S+/g;
const ROUTE = /\b(?:GET|POST|PUT|PATCH|DELETE) \/[\w{}:<>[\]$./-]*[\w}>\]]/g;
const IDENTIFIER = /^[A-Za-z_$][\w$]*(?:\.[A-Za-z_$][\w$]*)*$/;
const PATH = /^[\p{L}\p{N}_@.$+~()[\]/-]+(?:#[\w$.]+)?$/u;
const FILE_NAME =
  /\.(?:[cm]?[jt]sx?|py|go|rs|java|kts?|cs|rb|php|swift|cc?|cpp|h|vue|svelte|astro|sql|prisma|proto|graphql|json|ya?ml|toml|xml|html|s?css|mdx?|rst|sh)(?:#|$)/;
/** Prose has these in the shape of a class's name, and a project that works with one often has such a class. */
const PRODUCT =
  /^(?:Git(?:Hub|Lab)|(?:Type|Java)Script|(?:Postgre|My|No)SQL|SQLite|(?:Mongo|Dynamo|Indexed|Maria)DB|GraphQL|OAuth\d?|Open(?:API|AI|ID)|WebSockets?|YouTube|LinkedIn|PostHog|ProseMirror|MobX|FastAPI|ESLint|[A-Z]+s|\w+\.js)$/;

export const isFileName = (text: string): boolean => FILE_NAME.test(text);

function nameIn(written: string, isMarked: boolean): Name | undefined {
  const called = /^(?:new |await |@)?([\w$.:#]+)\(.*\);?$/.exec(written)?.[1];
  const text = (called ?? written)
    .replace(/^<(\w+) ?\/?>$|^@(\w+)$/, '$1$2')
    .replace(/(?::\d+(?:-\d+)?|#L\d+(?:-L?\d+)?)$/, '')
    .replace(/(?<=\/)\*\*(?:\/\*)?$|(?<=\/)\*$/, '')
    .replace(/^(\w+)(?:::|#)(\w+)$/, '$1.$2');
  const name = { text, isMarked, isCall: called !== undefined };
  if (!isMarked && PRODUCT.test(text)) return undefined;
  if (IDENTIFIER.test(text) && (name.isCall || !isFileName(text))) return { ...name, kind: 'identifier' };
  if (!PATH.test(text) || !/\w/.test(text)) return undefined;
  if (isMarked && /^\/\w/.test(text) && !isFileName(text)) return { ...name, kind: 'route' };
  return /[/.]/.test(text) ? { ...name, kind: 'path' } : undefined;
}

export function namesIn(text: string): Name[] {
  const routes = (text.replaceAll('`', '').match(ROUTE) ?? []).map(
    (route): Name => ({ kind: 'route', text: route, isMarked: true, isCall: false }),
  );
  const targets = [...text.matchAll(LINK)].map(([, , target = '']) => target.replace(/^mdc:|#.*/g, ''));
  const unlinked = text.replace(LINK, '$1');
  const marked = [...[...unlinked.matchAll(SPAN)].map(([, span = '']) => span.trim()), ...targets];
  const prose = unlinked.replace(SPAN, ' ').replace(WEB_ADDRESS, ' ').replace(ROUTE, ' ');
  // `mentionsIn` drops a last slash and a call's brackets, which tell a folder or a function from a word.
  const spelled = (word: string): string => ['/', '()'].map((end) => word + end).find((w) => prose.includes(w)) ?? word;
  const names = [
    ...routes,
    ...marked.flatMap((written) => nameIn(written, true) ?? []),
    ...mentionsIn(prose).flatMap((word) => nameIn(spelled(word), false) ?? []),
  ];
  const isPartOfRoute = (name: Name): boolean => routes.some((route) => route.text.endsWith(` ${name.text}`));
  return names.filter((name, at) => !isPartOfRoute(name) && names.findIndex(({ text }) => text === name.text) === at);
}

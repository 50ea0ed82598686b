// Words that code uses for the one in a query: `validator` for "validation", `config` for "configuration".
import { stem } from './terms.js';

const MIN_ROOT = 4;
const SUFFIXES = `ization isation ication ational ability ation ition ating ment ness ence ency ance ator izer able ible
  ion ity ive ent ant ize ify ate ial al er or ly y`
  .split(/\s+/)
  .map((suffix) => suffix.replace(/e$/, ''));

/** Endings whose last letters change with the suffix. */
const SHIFTS: [RegExp, string][] = [
  [/solution$/, 'solv'],
  [/solv$/, 'solution'],
  [/(scri)ption$/, '$1b'],
  [/(scri)b$/, '$1ption'],
  [/(mi)ssion$/, '$1t'],
  [/(clu|ci|vi|ten|pan)sion$/, '$1d'],
  [/(ver)sion$/, '$1t'],
  [/(ver)t$/, '$1sion'],
  [/ification$/, 'ify'],
  [/if(y|ier)$/, 'ification'],
];

function rootsOf(term: string): string[] {
  const cut = SUFFIXES.filter((suffix) => term.endsWith(suffix) && term.length - suffix.length >= MIN_ROOT);
  const roots = cut.map((suffix) => term.slice(0, -suffix.length));
  return [term, ...roots, ...roots.map((root) => root.replace(/([^aeiouls])\1$/, '$1'))];
}

const ADDED = ['', 'er', 'or', 'ion', 'ation', 'ate', 'ator', 'ment', 'able', 'ent', 'ency', 'y', 'ize', 'ly'];

/** Other terms from the same root. Most are no words at all, and cost one failed lookup. */
export function derivedForms(term: string): string[] {
  if (!/^[a-z]{3,24}$/.test(term)) return [];
  const roots = new Set(rootsOf(term));
  const forms = new Set(roots);
  for (const root of roots) for (const suffix of ADDED) forms.add(stem(root + suffix));
  if (/[^aeiou][aeiou][bdglmnpt]$/.test(term)) forms.add(`${term}${term.at(-1)}er`);
  for (const [ending, other] of SHIFTS) forms.add(term.replace(ending, other));
  forms.delete(term);
  return [...forms];
}

/** Short forms that programmers share, each with the words that it stands for. */
const SHORT_FORMS = `addr:address app:application arg:argument async:asynchronous attr:attribute auth:authentication
  auth:authenticate auth:authorization auth:authorize btn:button buf:buffer calc:calculate cb:callback cert:certificate
  cfg:configuration char:character cmd:command col:column conf:configuration config:configuration config:configure
  conn:connection ctx:context db:database del:delete dep:dependency dest:destination dev:development dict:dictionary
  diff:difference dir:directory dir:folder doc:documentation doc:document elem:element env:environment err:error
  eval:evaluate exec:execute exec:execution expr:expression ext:extension fmt:format fn:function func:function
  fs:filesystem gen:generate gen:generation i18n:translation i18n:internationalization id:identifier idx:index img:image
  impl:implementation info:information init:initialize init:initialization int:integer len:length lib:library
  max:maximum min:minimum msg:message nav:navigation net:network num:number obj:object op:operation opt:option
  org:organization param:parameter perm:permission pkg:package pos:position prev:previous prop:property ref:reference
  repo:repository req:request res:response resp:response spec:specification src:source stat:statistic std:standard
  stmt:statement str:string sync:synchronous sync:synchronize sync:synchronization sys:system temp:temporary
  tmp:temporary tx:transaction util:utility val:value var:variable ws:websocket`;

let pairs: string[][] | undefined;

/** The short forms of a word, or the words for a short form. */
export function shortAndLongForms(term: string): string[] {
  pairs ??= SHORT_FORMS.split(/\s+/).map((pair) => pair.split(':').map(stem));
  return pairs.filter((pair) => pair.includes(term)).flatMap((pair) => pair.filter((other) => other !== term));
}

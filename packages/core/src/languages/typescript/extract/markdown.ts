// A Markdown file that imports is read as a component. It stays a document all the same: it declares no symbols, and
// has no fingerprint, so memory goes on telling it by its text.
import { emptyFacts, type FileFacts } from '../../../model/facts.js';
import type { Extract } from '../../../model/language.js';
import type { Hooks, TypeScriptHooks } from '../hooks.js';
import { sortHooks } from '../hooks.js';
import { blank, codeOfMarkdown } from '../markdown.js';
import { type Component, splitScripts } from './components.js';
import { extractCode } from './index.js';

/** Among prose, only tags, directives and what stands in braces are markup. */
function withoutProse(markup: string): string {
  let depth = 0;
  return markup.replace(/<[A-Za-z][\w-]*|\s(?:v-|[:@])[\w:.-]*="[^"]*"|[{}]|[^{}<\s]+/g, (token) => {
    if (token === '{') depth++;
    else if (token === '}') depth = Math.max(0, depth - 1);
    else if (depth === 0 && !/^[<\s]/.test(token)) return blank(token);
    return token;
  });
}

function extractMarkdown(path: string, text: string, hooks: Hooks): FileFacts {
  const code = codeOfMarkdown(path, text);
  if (!code) return emptyFacts();
  const { script, markup, hasJsx, sources } = splitScripts(path, code.body);
  const hasStatements = code.statements.trim() !== '';
  const component: Component = {
    script: hasStatements ? code.statements : script,
    markup: withoutProse(markup),
    hasJsx: hasJsx || hasStatements,
    sources: [...sources, ...(code.layout ? [code.layout] : [])],
  };
  const { imports, references, tables, unknowns } = extractCode(path, text, component, hooks);
  return {
    ...emptyFacts(),
    // With no exports of its own to hand them on, the file uses all that it re-exports.
    imports: imports.map((fact) => ({
      ...fact,
      from: undefined,
      kind: fact.kind === 'reexport' ? 'mention' : fact.kind,
    })),
    references: references.map((fact) => ({
      ...fact,
      from: '',
      eager: false,
      kind: fact.kind === 'reexports' ? 'references' : fact.kind,
    })),
    tables: tables.map((fact) => ({ ...fact, from: '' })),
    unknowns: unknowns.filter(({ scope }) => scope !== 'users'),
  };
}

export function markdownExtractorWith(offered: readonly TypeScriptHooks[]): Extract {
  const hooks = sortHooks(offered);
  return (path, text) => extractMarkdown(path, text, hooks);
}

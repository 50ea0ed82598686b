// Templates. Which engine reads one cannot be told from its name, so they have no facts of their own: a framework reads
// the text as it links the file, or as it links the code that renders it.

import { emptyFacts } from '../../model/facts.js';
import type { Language } from '../../model/language.js';
import { NO_SEMANTICS } from '../../model/semantics.js';

export const markup: Language = {
  name: 'Markup',
  depth: 'data',
  extensions: ['.html', '.htm', '.jinja', '.jinja2', '.j2'],
  holdsCode: () => true,
  load: async () => emptyFacts,
  semantics: NO_SEMANTICS,
  manifests: ['package.json', 'pyproject.toml', 'setup.py', 'pom.xml', 'build.gradle', 'build.gradle.kts'],
  dependencyLists: ['requirements.txt', 'Pipfile'],
};

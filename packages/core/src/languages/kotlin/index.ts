import type { Language } from '../../model/language.js';
import { effectsByPath } from '../effect-table.js';
import { JDK_EFFECTS, platform } from '../jvm/platform.js';
import { semantics } from './semantics.js';
import { usage } from './usage.js';

const effectOf = effectsByPath([
  ['process', /^(kotlin\.system\.)?exitProcess/],
  [
    'filesystem',
    /^((java\.io\.)?File\.|(java\.nio\.file\.)?Paths?\.(\w+\.)?|kotlin\.io\.path\.)(read|write|append|forEach|useLines|(in|out)putStream|buffered|printWriter|copy|move|delete|create|walk|list|exists)/,
  ],
  ['network', /^(io\.ktor\.(client\.(request|HttpClient)|network)|retrofit2)\b/],
  ['database', /^(org\.jetbrains\.exposed|org\.ktorm)\./],
  ...JDK_EFFECTS,
]);

/** Scripts, such as `build.gradle.kts`, are left out: their names come from the tool that runs them. */
export const kotlin: Language = {
  ...platform,
  name: 'Kotlin',
  extensions: ['.kt'],
  load: async () => (await import('./extract.js')).loadExtractor(),
  loadContracts: async () => (await import('./contracts.js')).loadContracts(),
  semantics,
  usage,
  effectOf,
};

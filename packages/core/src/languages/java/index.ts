import type { Language } from '../../model/language.js';
import { effectsByPath } from '../effect-table.js';
import { JDK_EFFECTS, platform } from '../jvm/platform.js';
import { semantics } from '../jvm/semantics.js';
import { usage } from './usage.js';

export const java: Language = {
  ...platform,
  name: 'Java',
  extensions: ['.java'],
  load: async () => (await import('./extract.js')).loadExtractor(),
  loadContracts: async () => (await import('./contracts.js')).loadContracts(),
  semantics,
  usage,
  effectOf: effectsByPath(JDK_EFFECTS),
};

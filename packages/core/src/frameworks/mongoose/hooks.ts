import type { TypeScriptHooks } from '../../languages/typescript/hooks.js';
import { notingHooks } from '../model-values/hooks.js';
import { TOPIC } from './names.js';

export const hooks: TypeScriptHooks = notingHooks({
  topic: TOPIC,
  files: /Model<|InjectModel|[:<] ?\w+Doc(ument)?\b|['"]mongoose['"]/,
  types: /Model$|Doc(ument)?$/,
  methods: 'save remove deleteOne updateOne populate',
});

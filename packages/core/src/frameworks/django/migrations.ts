// A migration names models as they once were. Django builds those anew, with none of the project's code.

import type { Call, FrameworkFile } from '../../model/framework-file.js';
import type { Traced } from '../../model/traced.js';
import { explainString } from './values.js';

const MIGRATION = /(^|\/)migrations\/\d[^/]*\.py$/;
const MODEL_KEYWORD = /^(model_name|to|through)$/;

function modelsNamedBy(file: FrameworkFile, { name, args, value }: Call): Traced[] {
  const keywords = file.entries(value.keywords);
  if (name === 'get_model' || /^(Create|Delete|Rename|Alter)Model/.test(name))
    return [...args, ...keywords.map(([, given]) => given)];
  return keywords.flatMap(([key, given]) => (MODEL_KEYWORD.test(key) ? [given] : []));
}

export function readMigrationNames(file: FrameworkFile): void {
  for (const call of MIGRATION.test(file.path) ? file.calls : [])
    for (const model of modelsNamedBy(file, call))
      if (model.kind === 'text') explainString(file, model.value, call.line);
}

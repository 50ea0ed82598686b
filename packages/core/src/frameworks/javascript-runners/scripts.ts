import type { Ts } from '../../languages/typescript/compiler.js';
import { ts } from '../../languages/typescript/compiler.js';
import { dottedName, isFunctionValue } from '../../languages/typescript/extract/syntax.js';
import type { TypeScriptHooks } from '../../languages/typescript/hooks.js';
import { isNamedAsTest, isRunnerConfig, isTestFile, mayBeLoneTest } from './files.js';
import { DENO_TEST } from './ownership.js';
import { readScriptConfig } from './read-config.js';
import { HELPER } from './suite.js';

const TEST_CALL = /^(describe|suite|it|test|Deno\.test)(\.(describe|only|skip|serial|concurrent))*$/;
const MAY_TEST = /\b(describe|suite|it|test)\s*[.(`]/;

/** `describe('…', () => …)` and its like, whatever the file is called. */
function declaresTest(statement: Ts.Statement): boolean {
  const call = ts.isExpressionStatement(statement) ? statement.expression : statement;
  if (!ts.isCallExpression(call) || !call.arguments.some(isFunctionValue)) return false;
  return TEST_CALL.test(dottedName(call.expression) ?? '');
}

export const hooks: TypeScriptHooks = {
  isConfig: isRunnerConfig,
  isTest: isTestFile,
  finish(file) {
    const { path, source, facts } = file;
    // A component's statements run when it is shown, not when a runner loads the file.
    if (facts.loadEffects.length > 0 && source.statements.some(declaresTest)) facts.isTest = true;
    if (mayBeLoneTest(path) && facts.exports.length + facts.starExports.length === 0 && !facts.moduleValue)
      facts.isTest = true;
    if (facts.isTest || isTestFile(path)) {
      if (/^\s*Deno\.test\b/m.test(source.text)) facts.provides.push([DENO_TEST, '']);
      const onlyExports = facts.exports.length > 0 && !MAY_TEST.test(source.text);
      if (!facts.isTest && !isNamedAsTest(path) && onlyExports) facts.provides.push([HELPER, '']);
    }
    readScriptConfig(file);
  },
};

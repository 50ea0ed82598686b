import type { Ts } from '../../languages/typescript/compiler.js';
import { ts } from '../../languages/typescript/compiler.js';
import { dottedName, isFunctionValue } from '../../languages/typescript/extract/syntax.js';
import type { TypeScriptHooks } from '../../languages/typescript/hooks.js';
import { isRunnerConfig, isTestFile, setupImports } from './files.js';

const TEST_CALL = /^(describe|suite|it|test|Deno\.test)(\.(describe|only|skip|serial|concurrent))*$/;

/** `describe('…', () => …)` and its like, whatever the file is called. */
function declaresTest(statement: Ts.Statement): boolean {
  const call = ts.isExpressionStatement(statement) ? statement.expression : statement;
  if (!ts.isCallExpression(call) || !call.arguments.some(isFunctionValue)) return false;
  return TEST_CALL.test(dottedName(call.expression) ?? '');
}

export const hooks: TypeScriptHooks = {
  isConfig: isRunnerConfig,
  isTest: isTestFile,
  finish({ path, source, facts }) {
    // A component's statements run when it is shown, not when a runner loads the file.
    if (facts.loadEffects.length > 0 && source.statements.some(declaresTest)) facts.isTest = true;
    if (isRunnerConfig(path)) facts.imports.push(...setupImports(source.text));
  },
};

// What the precise pass asks of a type checker. It is written in the types of the compiler that ts-morph carries, and the
// native one's nodes, types and symbols are alike in all that is used of them, apart from what has a function here.
import type { Ts, ts } from '../compiler.js';
import type { ScriptFile } from './protocol.js';

export const SAME_NAMES = [
  'getCombinedModifierFlags',
  'getNameOfDeclaration',
  'isArrowFunction',
  'isAsExpression',
  'isAwaitExpression',
  'isBindingElement',
  'isClassElement',
  'isComputedPropertyName',
  'isElementAccessExpression',
  'isExpression',
  'isFunctionDeclaration',
  'isFunctionExpression',
  'isIdentifier',
  'isIndexSignatureDeclaration',
  'isMemberName',
  'isMethodDeclaration',
  'isNonNullExpression',
  'isNumericLiteral',
  'isObjectBindingPattern',
  'isObjectLiteralElement',
  'isObjectLiteralExpression',
  'isParenthesizedExpression',
  'isPropertyAccessExpression',
  'isPropertyAssignment',
  'isPropertyDeclaration',
  'isSatisfiesExpression',
  'isShorthandPropertyAssignment',
  'isSourceFile',
  'isTypeElement',
  'isVariableDeclaration',
  'ModifierFlags',
  'SymbolFlags',
  'SyntaxKind',
  'TypeFlags',
] as const;

/** With the native compiler's name for each. */
export const OTHER_NAMES = {
  isClassLike: 'isClassLikeDeclaration',
  isMethodSignature: 'isMethodSignatureDeclaration',
  isStringLiteralLike: 'isStringLiteralLikeNode',
  isTypeAssertionExpression: 'isTypeAssertion',
} as const;

/** The two compilers number their kinds and flags differently, so each brings its own tests. */
export type Syntax = Pick<typeof ts, (typeof SAME_NAMES)[number] | keyof typeof OTHER_NAMES>;

export interface Checked {
  ts: Syntax;
  checker: Pick<
    Ts.TypeChecker,
    | 'getAliasedSymbol'
    | 'getApparentType'
    | 'getDeclaredTypeOfSymbol'
    | 'getSymbolAtLocation'
    | 'getTypeAtLocation'
    | 'getTypeOfSymbol'
  >;
  declarationsOf(symbol: Ts.Symbol | undefined): readonly Ts.Declaration[];
  declarationOf(signature: Ts.Signature): Ts.Declaration | undefined;
  /** The members of a union, or else the type itself. */
  optionsOf(type: Ts.Type): readonly Ts.Type[];
  basesOf(type: Ts.Type): readonly Ts.Type[];
  /** Undefined for a file that is not the project's. */
  fileOf(source: Ts.SourceFile): ScriptFile | undefined;
  sourceAt(path: string): Ts.SourceFile | undefined;
  /** The project's files among those that were asked for and all that they import. */
  reached(): ScriptFile[];
}

import type { ts as Compiler } from '@ts-morph/common';
import { requireModule } from '../../support/lazy.js';

/** The compiler that ts-morph exports, without the megabytes of library declarations that its entry point loads. */
export const ts = requireModule('@ts-morph/common/dist/typescript.js') as typeof Compiler;
export const Kind = ts.SyntaxKind;
export type { ts as Ts } from '@ts-morph/common';

// What cograph's own packages share. It is not part of the library, and may change in any release.
export { type Checkout, findCheckout, followWorktree } from './files/checkout.js';
export { decodeText } from './files/decode.js';
export { excerptOf, goesOn, MAX_STATEMENT_LINES } from './files/excerpt.js';
export { FRAMEWORKS } from './frameworks/list.js';
export { placeText } from './memory/anchors/records.js';
export { insightHash } from './memory/knowledge/observations.js';
export { observationText } from './memory/records/load.js';
export { STEP_VERBS } from './model/edges.js';
export { EMBEDDING_VARIABLES } from './search/embedding/settings.js';
export { isCatalog } from './search/file-roles.js';
export { DENSITIES, packResults, tokensAllowed } from './search/pack.js';
export { ANSWER_CHARS, ANSWER_TOKENS, estimateTokens } from './support/budget.js';
export { formFor, plural } from './support/plural.js';
export { findProgram } from './support/programs.js';
export { maskSecrets } from './support/secrets/detect.js';
export { checkSqlite } from './support/sqlite.js';
export { stateFolder } from './support/state-folder.js';
export { writeAtomically } from './support/write-file.js';

// Answers across linked repositories. None of this loads for a project without links.

export { breakageAcross } from './broken.js';
export { callersAcross } from './callers.js';
export { followAcross } from './impact.js';
export { reportLinks } from './report.js';
export { routesAcross } from './routes.js';
export { withSharers } from './tables.js';
export { usedElsewhere } from './unused.js';

export { stepPhrase } from './chain.js';
export { type DiagramFormat, type DiagramOptions, graphDiagram, impactDiagram } from './report/diagrams.js';
export { diffMarkdown } from './report/markdown.js';

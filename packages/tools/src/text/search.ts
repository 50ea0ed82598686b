export { type SearchTextOptions, searchText, taskText } from './search/answers.js';
export { chunkText } from './search/code.js';
export { indexedText } from './search/indexed.js';

/** How much of an agent's context an answer about code may take, unless it asks for more. */
export const ANSWER_TOKENS = 2000;

/** The same budget for lists of paths and names, which tokenizers cut finer than code: about 3.5 characters a token. */
export const ANSWER_CHARS: number = ANSWER_TOKENS * 3.5;

/** For code and prose: four bytes of UTF-8 a token. */
export const estimateTokens = (text: string): number => Math.ceil(Buffer.byteLength(text) / 4);

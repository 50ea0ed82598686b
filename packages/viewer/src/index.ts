import script from './start.ts?inline';
import styles from './styles/page.css?inline';

export type { PageData, PageImpact, PageStep } from './data.js';

/** Bundled for browsers, to be written into the page. */
export const PAGE_SCRIPT: string = script;
export const PAGE_STYLES: string = styles;

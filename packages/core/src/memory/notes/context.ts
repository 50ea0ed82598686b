import type { NoteRanker } from '../../search/notes.js';
import type { AnchorTracker } from '../anchors/tracker.js';
import type { Documents } from '../documents/documents.js';
import type { Store } from '../records/store.js';

/** What the calls that look at code as well as at the store work with. */
export interface Context {
  store: Store;
  anchors: AnchorTracker;
  documents: Documents;
  ranker: NoteRanker;
  warn(message: string): void;
}

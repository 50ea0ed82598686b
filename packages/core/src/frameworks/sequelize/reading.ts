import type { FrameworkFile } from '../../model/framework-file.js';
import type { Source } from './source.js';
import type { Subjects } from './subjects.js';

/** One file, with what is worked out about it as it is read. */
export interface Reading {
  file: FrameworkFile;
  source: Source;
  subjects: Subjects;
}

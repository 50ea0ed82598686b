import { readLines } from '../analysis/overview/lines.js';
import { overviewOf } from '../analysis/overview/overview.js';
import type { ProjectParts } from './parts.js';
import type { OverviewMethods } from './types/overview.js';

export function overviewMethods({ read }: ProjectParts): OverviewMethods {
  return {
    overview: (call) => read(overviewOf, call),
    sourceLines: (places, call) => read((snapshot) => readLines(snapshot, places), call),
  };
}

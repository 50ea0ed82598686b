// The periodic tasks of huey, which Django loads with their file and only a worker runs.

import type { FrameworkFile } from '../../model/framework-file.js';
import { originName, symbolIn } from './values.js';

export function readPeriodicTasks(file: FrameworkFile): void {
  for (const call of file.decorators) {
    if (!call.name.endsWith('periodic_task') || !/^huey\b/.test(originName(file, call.value))) continue;
    for (const one of file.decorators) if (one.from === call.from) file.register(one, symbolIn(file, call.from));
  }
}

import { stem } from '../terms.js';

const MAX_LENGTH = 200;
const GOES_ON =
  /\b(continue|resume|carry on|keep (going|working)|pick (\w+ )?up|finish|left off|leave off|where (was i|were we)|what (was i|were we) (doing|working))\b/i;
/** Words that say when and whose, and nothing about what. */
const NO_SUBJECT = new Set(
  `a before can carry checkpoint continue did doing earlier finish friday from go going i it keep last leave left let
  monday morning my night now off on open our pick please previous remaining resume s saturday session start stop sunday
  task that the this thursday time to today tuesday unfinished up was we wednesday week were what where with work
  yesterday yesterdays you your`
    .split(/\s+/)
    .map(stem),
);

/** Whether a task asks to go on with earlier work, and does not say what that is. */
export function isResuming(task: string): boolean {
  if (task.length > MAX_LENGTH || !GOES_ON.test(task)) return false;
  return (task.toLowerCase().match(/[\p{L}\p{N}_]+/gu) ?? []).every((word) => NO_SUBJECT.has(stem(word)));
}

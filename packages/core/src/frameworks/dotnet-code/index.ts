import { lastWord } from '../../support/names.js';
import type { Framework } from '../framework.js';
import { ONLY_READS, readSerialized } from './serializers.js';
import { readStandIns } from './stand-ins.js';

/** The ways in which any .NET program runs members that no line names. */
export const dotnetCode: Framework = {
  name: '.NET',
  languages: ['C#'],
  read(file) {
    readSerialized(file);
    readStandIns(file);
  },
  isInert: ({ kind, name }) => kind === 'argument' && ONLY_READS.test(lastWord(name)),
};

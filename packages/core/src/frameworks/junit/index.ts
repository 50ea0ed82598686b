// The classes that Maven and Gradle run as tests, by their names.

import { nameOf } from '../../files/paths.js';
import { MAIN_SOURCES } from '../../languages/jvm/resolve.js';
import type { Framework } from '../framework.js';

const TEST_NAME = /^Test[A-Z\d_]|(Tests?|TestCase|[a-z]IT|ITCase)\.(java|kt)$/;

export const junit: Framework = {
  name: 'JUnit',
  languages: ['Java', 'Kotlin'],
  isTest: (path) => !MAIN_SOURCES.test(path) && TEST_NAME.test(nameOf(path)),
};

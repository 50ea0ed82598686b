import type { Framework } from '../framework.js';
import { gradleSuites } from './suites.js';

export const gradle: Framework = {
  name: 'Gradle',
  languages: ['Java', 'Kotlin'],
  runner: {
    name: 'gradle',
    reads:
      'Projects in `settings.gradle`; source sets, test suites and test tasks with their filters, in Groovy or Kotlin; `gradlew`',
    suites: gradleSuites,
    driver: async () => (await import('./driver.js')).runGradle,
  },
};

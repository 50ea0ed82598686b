import type { Framework } from '../framework.js';
import { mavenSuites } from './suites.js';

export const maven: Framework = {
  name: 'Maven',
  languages: ['Java', 'Kotlin'],
  runner: {
    name: 'maven',
    reads:
      'Modules, parents and profiles in `pom.xml`; the executions, includes and excludes of Surefire and Failsafe; `mvnw`',
    suites: mavenSuites,
    driver: async () => (await import('./driver.js')).runMaven,
  },
};

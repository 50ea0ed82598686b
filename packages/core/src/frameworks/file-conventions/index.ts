// Frameworks of which nothing is read but which files they load by their place.

import type { Framework } from '../framework.js';

const PLACES: [name: string, dependencies: string[], loads: RegExp][] = [
  ['Expo Router', ['expo-router'], /^(src\/)?app\//],
  ['React Native', ['react-native', 'expo'], /\.(ios|android|native|web)\.\w+$|^App\.\w+$/],
  ['Gatsby', ['gatsby'], /^gatsby-|^src\/(pages\/|templates\/|api\/|html\.)/],
  ['Docusaurus', ['@docusaurus/core'], /^sidebars|^src\/(pages|theme)\//],
  ['Ember', ['ember-source'], /^(app|addon)\//],
  ['File routers', ['@tanstack/react-router', '@solidjs/start', '@builder.io/qwik-city'], /(^|\/)(routes\/|entry[.-])/],
  ['Fastify autoload', ['@fastify/autoload'], /(^|\/)(routes|plugins)\//],
  [
    'Auto-imports',
    ['unplugin-auto-import', 'unplugin-vue-components'],
    /(^|\/)(components|composables|stores|utils)\//,
  ],
  ['Convex', ['convex'], /(^|\/)convex\//],
  ['Strapi', ['@strapi/strapi'], /^(config|src)\//],
  ['oclif', ['@oclif/core'], /(^|\/)(commands|hooks)\//],
];

export const fileConventions: Framework[] = PLACES.map(([name, dependencies, loads]) => ({
  name,
  languages: ['TypeScript'],
  dependencies,
  loads,
}));

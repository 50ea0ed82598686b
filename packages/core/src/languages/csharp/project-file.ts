// Reads a `.csproj` or a `Directory.Build.props`.
import { emptyFacts, type FileFacts } from '../../model/facts.js';
import { SETTINGS_KEY, type Settings } from './projects.js';

const ELEMENT = /<(\w+)((?:\s+[\w:]+\s*=\s*(?:"[^"]*"|'[^']*'))*)\s*(?:\/>|>([^<]*))/g;
const PROPERTY = /^(ImplicitUsings|IsTestProject|TestingPlatformDotnetTestSupport|UseVSTest)$/;

export function extractProject(_path: string, text: string): FileFacts {
  const xml = text.replace(/<!--.*?-->/gs, '');
  const settings: Settings = { sdks: [], references: [], packages: [], linked: [], usings: [], properties: {} };
  for (const [, tag = '', attributes = '', content = ''] of xml.matchAll(ELEMENT)) {
    const listed = (name: string): string[] =>
      (new RegExp(`\\s${name}\\s*=\\s*(["'])(.*?)\\1`, 's').exec(attributes)?.[2] ?? '')
        .split(';')
        .map((item) => item.trim().replaceAll('\\', '/'))
        .filter(Boolean);
    if (tag === 'Project' || tag === 'Import' || tag === 'Sdk')
      settings.sdks.push(...listed(tag === 'Sdk' ? 'Name' : 'Sdk').map((sdk) => sdk.replace(/\/.*/, '')));
    else if (tag === 'ProjectReference') settings.references.push(...listed('Include'));
    else if (tag === 'PackageReference' || tag === 'Reference') settings.packages.push(...listed('Include'));
    else if (tag === 'Compile') settings.linked.push(...listed('Include').filter((path) => /^(\.\.|\$\()/.test(path)));
    else if (tag === 'Using' && listed('Alias').length === 0) settings.usings.push(...listed('Include'));
    else if (PROPERTY.test(tag)) settings.properties[tag] = content.trim();
  }
  const facts = emptyFacts();
  facts.provides.push([SETTINGS_KEY, JSON.stringify(settings)]);
  const reason = 'is not a whole MSBuild project, so the references and usings that it sets may be missed';
  if (!/<\/Project>\s*$|<Project\b[^<]*\/>\s*$/.test(xml))
    facts.unknowns.push({ code: 'invalid_manifest', line: 1, reason, scope: 'project' });
  return facts;
}

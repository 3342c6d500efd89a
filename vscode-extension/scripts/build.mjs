// Bundles the extension and its graph page into dist/, with the licences of the packages in them
// and the examples that the walkthrough opens.

import fs from 'node:fs';
import { build } from 'esbuild';

const bundles = [
  {
    entryPoints: ['src/extension.ts'],
    outfile: 'dist/extension.js',
    platform: 'node',
    target: 'node20',
    external: ['vscode'],
  },
  { entryPoints: ['src/graph/page.ts'], outfile: 'dist/graph.js', target: 'es2023' },
];

const folders = new Set();
for (const bundle of bundles) {
  const { metafile } = await build({ ...bundle, bundle: true, metafile: true });
  for (const input of Object.keys(metafile.inputs)) {
    const folder = /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(input)?.[0];
    if (folder) folders.add(folder);
  }
}

fs.cpSync('../examples', 'dist/examples', { recursive: true });

const manifestOf = (folder) => JSON.parse(fs.readFileSync(`${folder}/package.json`, 'utf8'));
// A package may have bundled its own dependencies.
for (const folder of folders)
  for (const name of Object.keys(manifestOf(folder).dependencies ?? {})) {
    const found = [`${folder}/node_modules/${name}`, `node_modules/${name}`].find(fs.existsSync);
    if (found) folders.add(found);
  }

const notices = [...folders].sort().map((folder) => {
  const { name, version } = manifestOf(folder);
  const file = fs.readdirSync(folder).find((it) => /^licen[cs]e/i.test(it));
  if (!file) throw new Error(`${name} has no licence file`);
  return `==== ${name} ${version} ====\n\n${fs.readFileSync(`${folder}/${file}`, 'utf8')}\n`;
});
fs.writeFileSync('dist/THIRD-PARTY-NOTICES.txt', notices.join('\n'));

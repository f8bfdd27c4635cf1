import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { parseSync } from 'rolldown/utils';

const FOLDER = 'dist/assets/starter';

/** The types that a module can import, beside the values in `API`. */
const TYPES = [
  'AntsRules',
  'BySquare',
  'Choice',
  'CreatureOf',
  'Direction',
  'GameDefinition',
  'Sight',
  'View',
  'WorldOf',
];

const TEXT_IMPORTS = ['csv', 'tsv', 'txt'];

/** With `bundler`, a module needs no package.json to say that it is one. */
const TSCONFIG = {
  compilerOptions: {
    target: 'es2023',
    module: 'esnext',
    moduleResolution: 'bundler',
    types: [],
    strict: true,
    isolatedModules: true,
    resolveJsonModule: true,
    allowImportingTsExtensions: true,
    noEmit: true,
  },
};

/** What `init` writes, but for the schema. */
export async function buildStarter() {
  const { API } = await import('../dist/src/games/code/api.js');
  const write = (name, text) => writeFileSync(`${FOLDER}/${name}`, text);
  cpSync('experiments/starter', FOLDER, { recursive: true });
  const experiment = readFileSync(`${FOLDER}/experiment.yaml`, 'utf8');
  write('experiment.yaml', `# yaml-language-server: $schema=./experiment.schema.json\n${experiment}`);
  write('tsconfig.json', `${JSON.stringify(TSCONFIG, null, 2)}\n`);
  write('formicary.d.ts', declarationFile([...Object.keys(API), ...TYPES]));
}

/** One file that stands in for the package, so that an editor needs nothing installed. */
function declarationFile(exported) {
  const declarations = new Map();
  for (const name of exported) collect('dist/src/index.d.ts', name, declarations);
  const body = [...declarations.values()].join('\n\n');
  return [
    '// The types of Formicary, for your editor. After an upgrade, delete this file and run `formicary init` again.',
    `declare module 'formicary' {\n${body.replace(/^(?=.)/gm, '    ')}\n}`,
    ...TEXT_IMPORTS.map(
      (type) => `declare module '*.${type}' {\n    const text: string;\n    export default text;\n}`,
    ),
    '',
  ].join('\n');
}

/** Adds what `name` stands for in that file, if anything, with its comment and with all that it mentions. */
function collect(path, name, declarations) {
  if (declarations.has(name)) return;
  const text = readFileSync(path, 'utf8');
  const statements = parseSync(path, text).program.body;
  const passedOn = statements.find(
    ({ source, specifiers }) => source && specifiers?.some(({ local }) => local.name === name),
  );
  if (passedOn)
    return collect(join(dirname(path), passedOn.source.value.replace(/js$/, 'd.ts')), name, declarations);
  const index = statements
    .map((each) => each.declaration ?? each)
    .findIndex((node) => (node.declarations?.[0] ?? node).id?.name === name);
  if (index < 0) return;
  const written = text.slice(statements[index - 1]?.end ?? 0, statements[index].end).trim();
  declarations.set(name, written.replace(/^(export )?(declare )?(?=\w)/m, ''));
  for (const word of new Set(written.replace(/\/\*.*?\*\//gs, '').match(/\w+/g)))
    collect(path, word, declarations);
}

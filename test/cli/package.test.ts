import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { ROOT, scratch } from '../support/files.js';

const PROGRAM = `
import { runExperiment } from 'formicary';
const results = await runExperiment('e.yaml', { engine: 'simd', out: 'from-library' });
console.log((await results.summary()).map(({ species, runs }) => species + ' ' + runs).join());
`;

function run(cwd, command, ...args) {
  return execFileSync(command, args, { cwd, encoding: 'utf8', stdio: 'pipe' });
}

/** A copy, because packing builds again, and other tests are using dist/. */
function copyCheckout(to) {
  const files = run(ROOT, 'git', 'ls-files', '--cached', '--others', '--exclude-standard', '-z').split('\0');
  for (const file of files.filter((name) => name && existsSync(join(ROOT, name)))) {
    cpSync(join(ROOT, file), join(to, file));
  }
}

const SOURCES = {
  'npm pack'(checkout) {
    symlinkSync(join(ROOT, 'node_modules'), join(checkout, 'node_modules'));
    return join(checkout, run(checkout, 'npm', 'pack', '--silent').trim().split('\n').at(-1));
  },
  'a git URL'(checkout) {
    const git = (...args) =>
      run(checkout, 'git', '-c', 'user.name=test', '-c', 'user.email=test@example.com', ...args);
    git('init');
    git('add', '.');
    git('commit', '--no-gpg-sign', '-m', 'copy');
    return `git+${pathToFileURL(checkout)}`;
  },
};

// It installs from the registry, which `npm test` should not need.
test.for(Object.keys(SOURCES))(
  'installed from %s, the package plays on the SIMD engine, and a game in an empty folder',
  { tags: 'long' },
  (source, { skip }) => {
    skip(!process.env.CI, 'installing needs the network: set CI=1 to include it');
    const path = scratch({
      'user/package.json': '{ "type": "module" }',
      'user/e.yaml': 'game: ants\nruns: 300\nboard: { population: { ants: 30, beetles: 5 } }',
    });
    copyCheckout(path('checkout'));
    run(path('user'), 'npm', 'install', '--prefer-offline', SOURCES[source](path('checkout')));

    expect(
      run(path('user'), path('user/node_modules/.bin/formicary'), 'run', 'e.yaml', '--engine', 'simd'),
    ).toMatch(/Results are in/);
    expect(run(path('user'), process.execPath, '--input-type=module', '-e', PROGRAM)).toBe(
      'ants 300,beetles 300\n',
    );
    const game =
      "import { defineGame } from 'formicary';\nexport default defineGame({ species: ['ants'], playTurn() {} });";
    const empty = scratch({
      'game.ts': game,
      'e.yaml': 'game: ./game.ts\nboard: { population: { ants: 3 } }',
    });
    expect(run(empty(), path('user/node_modules/.bin/formicary'), 'run', 'e.yaml')).toMatch(/Results are in/);
    expect(existsSync(path('user/node_modules/formicary/dist/experiment.schema.json'))).toBe(true);
  },
);

// Builds dist/: the TypeScript, the bundles, the WebAssembly kernels, the report's script, what `init` writes and the experiment schema.
import { execFileSync } from 'node:child_process';
import { chmodSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { buildBundles } from './build-bundles.js';
import { buildKernels } from './build-kernels.js';
import { buildPageAssets } from './build-page-assets.js';
import { buildStarter } from './build-starter.js';

const started = new Date();
const typescript = dirname(createRequire(import.meta.url).resolve('typescript/package.json'));

rmSync('dist', { recursive: true, force: true });
execFileSync(process.execPath, [join(typescript, 'bin/tsc')], { stdio: 'inherit' });
await buildBundles();
chmodSync('dist/src/cli/main.js', 0o755);
await buildKernels();
await buildPageAssets();
await buildStarter();

const { experimentJsonSchema } = await import('../dist/src/experiment/settings/schema.js');
writeFileSync('dist/experiment.schema.json', `${JSON.stringify(experimentJsonSchema(), null, 2)}\n`);
// The tests build again if any source is newer than this file, as one that was saved during the build must be.
utimesSync('dist/experiment.schema.json', started, started);

import { writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { build } from 'rolldown';
import { licencesOf } from './licences.js';

const ENTRY_POINTS = ['dist/src/cli/main.js', 'dist/workers/bundled.js'];

/** These load files of their own. */
const UNBUNDLABLE = ['bullmq', 'ioredis', 'piscina', /^rolldown/];
/** Results depend on these, so the command, the workers and the library all use the same copy. */
const SHARED = ['seedrandom', /\.\.\/versions\.js$/];

/**
 * Replaces the compiled entry points of the command and of the worker with bundles. Finding and loading their
 * modules one by one would nearly double the time of a short job. The library stays as it was compiled.
 */
export async function buildBundles() {
  const moduleIds = [];
  for (const input of ENTRY_POINTS) {
    const { output } = await build({
      input,
      platform: 'node',
      external: [...UNBUNDLABLE, ...SHARED],
      // Users see the names of the classes that they extend.
      output: { dir: dirname(input), chunkFileNames: 'chunks/[name].js', keepNames: true },
    });
    moduleIds.push(...output.flatMap((chunk) => chunk.moduleIds));
  }
  writeFileSync('dist/BUNDLED-LICENSES.txt', licencesOf(moduleIds));
}

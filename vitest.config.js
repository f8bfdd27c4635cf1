import { availableParallelism } from 'node:os';
import { resolve } from 'node:path';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    globalSetup: 'test/support/build.ts',
    setupFiles: 'test/support/seed.ts',
    tags: [{ name: 'long', description: 'Run by `npm run test:long`, and left out of `npm test`.' }],
    maxWorkers: availableParallelism(),
    // Files share loaded modules and warm threads, so a test must undo whatever it replaces.
    isolate: false,
    restoreMocks: true,
    unstubEnvs: true,
    alias: { piscina: resolve(import.meta.dirname, 'test/support/shared-threads.ts') },
    // Generous, since many tests start real processes. No test depends on how long anything takes.
    testTimeout: 180_000,
    hookTimeout: 180_000,
  },
});

import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    globalSetup: 'test/support/build.ts',
    setupFiles: 'test/support/seed.ts',
    // Generous, since many tests start real processes. No test depends on how long anything takes.
    testTimeout: 180_000,
    hookTimeout: 180_000,
  },
});

// The build replaces this module with a few files that hold all that it imports.
export { playBatch } from '../src/runner/play-batch.js';

/** Loaded apart, since the built-in games have no need of them. */
export const loadTasks = (): Promise<typeof import('./tasks.js')> => import('./tasks.js');

// The build replaces this module with one file that holds all that it imports.
export { playBatch } from '../src/runner/play-batch.js';

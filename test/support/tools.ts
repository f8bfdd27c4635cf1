import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

/** The path of a program that some tests need. Without it they skip and say so, except in CI. */
export function findTool(...names) {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const path = names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
  if (!path && process.env.CI) throw new Error(`${names[0]} is not on PATH, and CI skips nothing`);
  if (!path) process.stderr.write(`Skipping the tests that need ${names[0]}, which is not on PATH.\n`);
  return path;
}

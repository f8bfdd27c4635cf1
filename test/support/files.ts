import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { parse } from 'csv-parse/sync';
import { afterAll, onTestFinished } from 'vitest';

export const ROOT = resolve(import.meta.dirname, '../..');
export const INPUTS = join(ROOT, 'test/fixtures/inputs');

/** A folder with these files in it, removed when the test ends. Returns a function from names to paths in it. */
export function scratch(files = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'formicary-test-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  for (const [name, contents] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), contents);
  }
  return (...names) => join(folder, ...names);
}

/**
 * Folders that a file's tests only read. Returns a function from a name to its folder, which
 * `jobs[name](out)` writes the first time that it is asked for.
 */
export function sharedFolders(jobs) {
  const [made, roots] = [{}, []];
  afterAll(() => {
    for (const root of roots) rmSync(root, { recursive: true, force: true });
  });
  async function make(name) {
    const root = mkdtempSync(join(tmpdir(), 'formicary-test-'));
    roots.push(root);
    await jobs[name](join(root, name));
    return join(root, name);
  }
  return (name) => (made[name] ??= make(name));
}

export function text(...path) {
  return readFileSync(join(...path), 'utf8');
}

export function rows(...path) {
  return parse(text(...path), { columns: true });
}

/** Every file of a folder, by name. */
export function contents(folder) {
  const names = readdirSync(folder, { recursive: true }).filter((name) =>
    statSync(join(folder, name)).isFile(),
  );
  return Object.fromEntries(names.map((name) => [name, text(folder, name)]));
}

/** The names of the files that differ, which says more than a diff of megabytes would. */
export function differences(folder, other) {
  const [a, b] = [contents(folder), contents(other)];
  return Object.keys({ ...a, ...b }).filter((name) => a[name] !== b[name]);
}

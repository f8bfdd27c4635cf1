import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { parse } from 'csv-parse/sync';
import { onTestFinished } from 'vitest';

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

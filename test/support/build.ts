import { execFileSync } from 'node:child_process';
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';

const SOURCE_FOLDERS = ['src', 'workers', 'scripts'];
const SOURCE_FILES = ['package.json', 'package-lock.json', 'tsconfig.json'];
/** The build writes this last, and dates it from its own start. */
const LAST_BUILT = 'dist/experiment.schema.json';

/** Workers, kernels and the command line run from dist/, so it must match the source. */
export default function build() {
  // A queue in the developer's own environment must not get the tests' runs.
  delete process.env.FORMICARY_QUEUE;
  if (!isBuilt()) execFileSync(process.execPath, ['scripts/build.js'], { stdio: 'inherit' });
}

function isBuilt() {
  const built = statSync(LAST_BUILT, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  // Folders count too, since theirs is the only date that changes when a file is removed.
  const inFolders = SOURCE_FOLDERS.flatMap((folder) =>
    readdirSync(folder, { recursive: true }).map((name) => join(folder, name)),
  );
  return [...SOURCE_FILES, ...SOURCE_FOLDERS, ...inFolders].every((path) => statSync(path).mtimeMs < built);
}

import { execFileSync } from 'node:child_process';

/** Workers, kernels and the command line run from dist/, so it must match the source. */
export default function build() {
  // A queue in the developer's own environment must not get the tests' runs.
  delete process.env.FORMICARY_QUEUE;
  execFileSync(process.execPath, ['scripts/build.js'], { stdio: 'inherit' });
}

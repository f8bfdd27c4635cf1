import { execFileSync } from 'node:child_process';

/** Workers, kernels and the command line run from dist/, so it must match the source. */
export default function build() {
  execFileSync(process.execPath, ['scripts/build.js'], { stdio: 'inherit' });
}

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { onTestFinished, vi } from 'vitest';
import { ROOT } from './files.js';

export const MAIN = join(ROOT, 'dist/src/cli/main.js');

/** Node reads these certificates at every start, and the commands reach nothing but the tests' own servers. */
const { NODE_EXTRA_CA_CERTS: _, ...ENVIRONMENT } = process.env;

export function launch(command, args, { input = '', ...options } = {}) {
  const child = spawn(command, args.map(String), { env: ENVIRONMENT, ...options });
  const output = { stdout: '', stderr: '' };
  for (const stream of ['stdout', 'stderr']) {
    child[stream].setEncoding('utf8').on('data', (piece) => {
      output[stream] += piece;
    });
  }
  child.stdin.on('error', () => {}).end(input);
  // Waited for, since its lock is named after an inode that another test's folder may get next.
  onTestFinished(async () => {
    if (child.kill('SIGKILL')) await once(child, 'exit');
  });
  const ended = once(child, 'close').then(([code, signal]) => ({ code, signal, ...output }));
  return { child, output, ended };
}

/** Starts the real command, for a test that interferes with it. */
export function start(args, options) {
  return launch(process.execPath, [MAIN, ...args], options);
}

export function formicary(args, options) {
  return start(args, options).ended;
}

export function tsc(args, cwd) {
  return launch(process.execPath, [join(ROOT, 'node_modules/typescript/bin/tsc'), ...args], { cwd }).ended;
}

export function until(condition) {
  return vi.waitUntil(condition, { timeout: 120_000, interval: 5 });
}

import { execFileSync } from 'node:child_process';
import { open } from 'node:fs/promises';
import { expect, test } from 'vitest';
import { start } from '../support/cli.js';
import { scratch } from '../support/files.js';

// Reading a pipe that stays open holds the thread for ever, as a long load does for a while. No handler could run.
test.each([
  ['run', 'pipe'],
  ['tune', 'pipe', '--target', 'ants.win_share=0.5'],
  ['compare', 'pipe', 'pipe'],
  ['tournament', 'rover', 'pipe'],
])('Ctrl-C ends %s while it loads', async (...args) => {
  const path = scratch();
  execFileSync('mkfifo', [path('pipe')]);
  const { child, ended } = start(args, { cwd: path() });
  const writer = await open(path('pipe'), 'w');
  child.kill('SIGINT');
  expect((await ended).signal).toBe('SIGINT');
  await writer.close();
});

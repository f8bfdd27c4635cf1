import { spawn, spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

export const MAIN = 'dist/src/cli/main.js';
export const ANTS = { game: 'ants', turns: 100, board: { population: { ants: 30, beetles: 5 } } };
export const DARWIN = {
  game: 'darwin',
  board: { population: { food: 10, hopper: 10, rover: 10, trap: 10 } },
};

export const folder = mkdtempSync(join(tmpdir(), 'formicary-measure-'));
process.on('exit', () => rmSync(folder, { recursive: true }));

export function seconds(args, options) {
  const started = performance.now();
  const { status, stderr } = spawnSync(process.execPath, args.map(String), {
    ...options,
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  if (status !== 0) throw new Error(String(stderr));
  return (performance.now() - started) / 1000;
}

/** A whole `run`, with every file written. */
export function run(experiment, ...options) {
  const [file, out, probe] = ['experiment.json', 'out', 'probe.json'].map((name) => join(folder, name));
  writeFileSync(file, JSON.stringify(experiment));
  rmSync(out, { recursive: true, force: true });
  const args = ['--require', './scripts/measure/probe.cjs', MAIN, 'run', file, '--out', out, ...options];
  const wallSeconds = seconds(args, { env: { ...process.env, PROBE_FILE: probe } });
  return { wallSeconds, ...JSON.parse(readFileSync(probe, 'utf8')) };
}

/** Starts a program, and returns once it has printed `ready`. */
export function serve(command, args, ready) {
  const child = spawn(command, args.map(String), { cwd: command === process.execPath ? '.' : folder });
  return new Promise((resolve, reject) => {
    for (const stream of [child.stdout, child.stderr]) {
      stream.on('data', (text) => text.includes(ready) && resolve(child));
    }
    child.on('error', reject).on('exit', () => reject(new Error(`${command} ended before it was ready`)));
  });
}

export function show(what, figure) {
  console.log(`${what.padEnd(78)} ${figure}`);
}

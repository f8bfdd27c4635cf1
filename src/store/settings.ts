import { createHash } from 'node:crypto';
import type { Experiment, SweptValue } from '../experiment/experiment.js';
import { asRange } from '../experiment/to-settings.js';
import { gameNamed } from '../games/index.js';
import type { Manifest } from './manifest.js';

/** A folder's settings as short texts, by the keys that its experiment file would use. */
export function settingsOf({ kind, experiment }: Manifest): Record<string, string> {
  if (kind === 'run') return experimentSettings(experiment as Experiment);
  const plain = Object.entries(experiment as object).map(([key, value]) => [
    key,
    typeof value === 'object' ? fingerprint(value) : String(value),
  ]);
  return { command: kind, ...Object.fromEntries(plain) };
}

export function experimentSettings(experiment: Experiment): Record<string, string> {
  const { game, seed, runs, turns, until, precision, output, board, rules, species, sweep, boardSets } =
    experiment;
  const { builtInSpecies } = gameNamed(game);
  const settings: Record<string, unknown> = { game, seed, runs, turns, until, precision };
  const add = (section: string, values: object = {}): void => {
    for (const [name, value] of Object.entries(values)) settings[`${section}.${name}`] = value;
  };
  add('board', { rows: board.rows, columns: board.columns, files: board.files?.replaceAll('\n', ',') });
  add('board.population', board.population);
  if (board.files !== undefined) settings.boards = fingerprint(boardSets);
  add('rules', rules);
  for (const { name, letter, program } of species) {
    const builtIn = builtInSpecies.find((entry) => entry.name === name);
    if (program !== builtIn?.program) settings[`species.${name}`] = fingerprint(program);
    if (letter !== builtIn?.letter) settings[`letters.${name}`] = letter;
  }
  for (const { key, values, programs } of sweep) {
    settings[key] = abridged(values) + (programs ? fingerprint(programs) : '');
  }
  add('output', output);
  return Object.fromEntries(
    Object.entries(settings).flatMap(([key, value]) => (value == null ? [] : [[key, String(value)]])),
  );
}

/** Stands for a file's contents: equal contents have equal fingerprints. */
function fingerprint(value: unknown): string {
  return `#${createHash('sha256')
    .update(JSON.stringify(value ?? null))
    .digest('hex')
    .slice(0, 6)}`;
}

function abridged(values: readonly SweptValue[]): string {
  if (values.length <= 4) return `[${values}]`;
  return `[${values[0]},${values[1]},…,${values.at(-1)}]${asRange(values) ? '' : fingerprint(values)}`;
}

import { createHash } from 'node:crypto';
import { type Experiment, experimentFrom } from '../experiment/experiment.js';
import { behaviourOf, valueAt } from '../experiment/settings/by-key.js';
import { asRange } from '../experiment/settings/save.js';
import { settingsOf } from '../experiment/settings/table.js';
import type { SweptValue } from '../experiment/spec.js';
import { withoutBundles } from '../experiment/user-modules.js';
import type { Behaviour } from '../games/game.js';
import { isCode } from '../games/game.js';
import type { Manifest } from './manifest.js';

/** A folder's settings as short texts, by the keys that its experiment file would use. */
export function folderSettings({ kind, experiment, study = {} }: Manifest): Record<string, string> {
  const own = Object.entries(study).map(([key, value]) => [
    key,
    typeof value === 'object' || String(value).includes('\n') ? fingerprint(value) : String(value),
  ]);
  return {
    ...(kind !== 'run' && { command: kind }),
    ...(experiment && experimentSettings(experimentFrom(withoutBundles(experiment)))),
    ...Object.fromEntries(own),
  };
}

export function experimentSettings(experiment: Experiment): Record<string, string> {
  const { game, board, species, sweep, boardSets, formulas = [] } = experiment;
  const settings = new Map<string, unknown>([['game', game.code?.file ?? game.name]]);
  if (game.code) settings.set('code', fingerprint(game.code.digest));
  for (const { key, names } of settingsOf(game).filter(({ home }) => home)) {
    const value = valueAt(experiment, key.split('.'));
    if (!names) settings.set(key, value);
    else for (const [name, each] of Object.entries(value ?? {})) settings.set(`${key}.${name}`, each);
  }
  if (board.files !== undefined) settings.set('boards', fingerprint(boardSets));
  for (const entry of species) {
    const builtIn = game.builtInSpecies.find(({ name }) => name === entry.name);
    const behaviour = behaviourOf(entry);
    if (!builtIn || behaviour !== behaviourOf(builtIn)) {
      settings.set(`species.${entry.name}`, entry.player ?? fingerprint(contentsOf(behaviour)));
    }
    if (entry.letter !== builtIn?.letter) settings.set(`letters.${entry.name}`, entry.letter);
  }
  for (const { key, values, range, programs } of sweep) {
    settings.set(key, range ?? abridged(values) + (programs ? fingerprint(programs.map(contentsOf)) : ''));
  }
  for (const { name, expression } of formulas) settings.set(`measures.${name}`, expression);
  const textOf = (value: unknown): string =>
    typeof value === 'object' ? JSON.stringify(value) : String(value).replaceAll('\n', ',');
  return Object.fromEntries(
    [...settings].flatMap(([key, value]) => (value == null ? [] : [[key, textOf(value)]])),
  );
}

/** Equal for equal contents, whatever the file is called. */
export function contentsOf(behaviour: Behaviour): string | null {
  if (typeof behaviour === 'string' || behaviour === null) return behaviour;
  return isCode(behaviour) ? behaviour.digest : behaviour.player;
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

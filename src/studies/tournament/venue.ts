// The experiment on whose boards and rules a tournament of players is played.

import { type Experiment, scenarioOf } from '../../experiment/experiment.js';
import {
  type ExperimentInput,
  type LoadedExperiment,
  type LoadOptions,
  loadExperiment,
} from '../../experiment/load.js';
import type { Scenario } from '../../experiment/scenario.js';
import { asOrdinaryRun } from '../../experiment/seating.js';
import { withBehaviour } from '../../experiment/settings/by-key.js';
import { pathOf } from '../../experiment/settings/table.js';
import { RANDOM } from '../../games/own/players/names.js';
import { at, InputError } from '../../input/input-error.js';
import { LIMITS } from '../../input/limits.js';
import { counted, grouped, listed, quoted, shellWord, visible } from '../../input/words.js';
import { DEFAULT_BOARDS } from './duel-conditions.js';

export interface Venue extends Pick<LoadedExperiment, 'name' | 'directory' | 'inputs' | 'origin'> {
  /** With no players, and nothing else that a tournament does not use. */
  readonly experiment: Experiment;
  /** Boards a pair. */
  readonly runs: number;
}

/** Throws `InputError` if players cannot be ranked in it. */
export async function loadVenue(input: ExperimentInput, options: LoadOptions): Promise<Venue> {
  const file = typeof input === 'string' ? input : undefined;
  const written = await loadExperiment(input, options);
  // The entrants take the place of a sweep over players.
  const { sweep } = written.experiment;
  const isLadder = sweep.length > 0 && sweep.every(({ key }) => pathOf(key)[0] === 'species');
  const unswept = { ...options, set: { ...options.set, sweep: {} }, onWarning: undefined };
  const loaded = isLadder ? await loadExperiment(input, unswept) : written;
  const { name, directory, inputs, origin, experiment, speciesFiles = {}, expectations } = loaded;
  const [problem, hint] = objectionTo(experiment) ?? [];
  if (problem) throw new InputError(problem, { file, hint });

  const unused = Object.entries({
    species: Object.keys(speciesFiles).length > 0,
    precision: experiment.precision !== null,
    expect: expectations.length > 0,
  }).flatMap(([key, isGiven]) => (isGiven ? quoted(key) : []));
  if (unused.length > 0) {
    const why = 'its entrants play both sides, on a fixed number of boards';
    options.onWarning?.(at({ file }, `a tournament does not use ${listed(unused, 'or')}: ${why}`));
  }
  const species = experiment.species.map((side) => withBehaviour(side, null));
  const plain = { ...experiment, species, runs: 1, precision: null, formulas: undefined };
  return { name, directory, inputs, origin, experiment: plain, runs: boardsFor(loaded, options) };
}

/** The command that plays one of a pairing's games without its tournament, if the experiment is a file. */
export function repeatCommand({ origin }: Venue, pairing: Scenario, game: number): string | undefined {
  if (!origin) return undefined;
  const [file, ...changes] = origin;
  const [{ seed, species }, run] = asOrdinaryRun(pairing, game);
  const players = species.map(
    ({ name, code, player = RANDOM }) => `--set=species.${name}=${plainOrQuoted(code?.file ?? player)}`,
  );
  const words = [file, String(run), `--seed=${seed}`, ...changes, ...players];
  return `formicary replay ${words.map(shellWord).join(' ')}`;
}

/** As a value in YAML. */
function plainOrQuoted(text: string): string {
  return /^[\w./:-]+$/.test(text) ? text : JSON.stringify(text);
}

function objectionTo({ game, species, sweep }: Experiment): [problem: string, hint: string] | undefined {
  const title = visible(game.title);
  if (!game.code) {
    return [
      `${title} has no choices for players to make`,
      "Name an experiment with a game of your own. For Darwin's species, leave out --game.",
    ];
  }
  if (species.length !== 2) {
    return [
      `a tournament needs a game of two sides, and ${title} has ${counted(species.length, 'species', 'species')}`,
      'To compare players of one side, sweep `species.NAME` with `formicary run`.',
    ];
  }
  if (!game.mayChoose) {
    return [
      `${title} never asks a side to choose, so all players would play alike`,
      'Call `world.choose` in it.',
    ];
  }
  // Without a `winner`, a game goes to the last side that has creatures.
  if (!/\b(winner|remove|convert)\b/.test(game.code.bundle ?? '')) {
    return [
      `${title} cannot be won: it has no \`winner\`, and never removes a creature`,
      'Give the game a `winner`. Its `score` only guides the players.',
    ];
  }
  if (sweep.length === 0) return undefined;
  return [
    'a tournament is played under one set of conditions, and this experiment has a sweep',
    "Add --set 'sweep={}', and give each value a tournament of its own with --set.",
  ];
}

/** As for `run`, `runs` counts for each loaded board. With `precision` it is only a cap. */
function boardsFor({ experiment, statedRuns }: LoadedExperiment, options: LoadOptions): number {
  const { pass } = scenarioOf(experiment, 1).boards;
  const stated = experiment.precision === null ? statedRuns : options.runs;
  const boards = pass * (stated ?? Math.ceil(DEFAULT_BOARDS / pass));
  if (boards <= LIMITS.tournamentBoards) return boards;
  throw new InputError(
    `${grouped(boards)} boards a pair is past the limit of ${grouped(LIMITS.tournamentBoards)}`,
    {
      hint: `Give fewer with --runs${pass > 1 ? ', which counts for each loaded board' : ''}.`,
    },
  );
}

import { speciesOf } from '../games/board.js';
import type { Game, SpeciesEntry } from '../games/game.js';
import { grouped, listed, visible } from '../input/words.js';
import { dealerFor } from './boards/dealer.js';
import { levelOf, readLevel } from './boards/loaded-levels.js';
import { experimentFrom } from './experiment.js';
import { hasCode, type Scenario, scenarioFrom, specOfScenario } from './scenario.js';
import { asOrdinaryRun } from './seating.js';
import { savedExperiment } from './settings/save.js';
import type { ExperimentSpec } from './spec.js';
import { codeIn } from './user-modules.js';

const BOARD_FILE = 'board.txt';

/** By species: the name of the file that stands in for its program. */
export type Withheld = ReadonlyMap<string, string>;

type Start = Pick<ExperimentSpec, 'board' | 'runs' | 'inline' | 'species'>;

/** The text of an experiment whose last run is this game. It needs no other file, but for modules and withheld programs. */
export function savedGame(scenario: Scenario, run: number): string {
  if (scenario.entrants) return savedGame(...asOrdinaryRun(scenario, run));
  const { number, swept, levels, isMirrored, formulas, ...conditions } = specOfScenario(scenario);
  const experiment = experimentFrom({
    ...conditions,
    ...(hasCode(scenario) ? dealtAgain(scenario, run) : asDealt(scenario, run)),
    precision: null,
    output: { runs: true, curve_every: 1 },
    sweep: [],
    boardSets: {},
  });
  const needs = whatItNeeds(scenario, run);
  return `# Play it with: formicary run FILE\n${needs ? `# ${needs}\n` : ''}${savedExperiment(experiment, [])}`;
}

/** The scenario as it may be passed on. It can be dealt and drawn, but not played. */
export function withholding(scenario: Scenario, withheld: Withheld): Scenario {
  const species = scenario.species.map(({ program, ...entry }) =>
    withheld.has(entry.name) ? { ...entry, programFile: withheld.get(entry.name) } : { ...entry, program },
  );
  return scenarioFrom({ ...specOfScenario(scenario), species }, scenario.game);
}

/** Whether a species is a built-in one, name and program, which anyone can read. */
export function isPublic({ builtInSpecies }: Game, { name, program }: Omit<SpeciesEntry, 'letter'>): boolean {
  return builtInSpecies.some((builtIn) => builtIn.name === name && builtIn.program === program);
}

/** What to tell whoever might pass on a game with a user's programs. */
export function whatItHolds({ game, species }: Scenario): string | undefined {
  const held = species.filter((entry) => entry.program !== undefined && !isPublic(game, entry));
  if (held.length === 0) return undefined;
  const names = listed(
    held.map(({ name }) => visible(name)),
    'and',
  );
  return `It holds the ${held.length > 1 ? 'programs' : 'program'} of ${names}, as this page does.`;
}

/** What to tell whoever saves a game that needs other files. */
export function whatItNeeds(scenario: Scenario, run: number): string | undefined {
  if (scenario.entrants) return whatItNeeds(...asOrdinaryRun(scenario, run));
  const withheld = scenario.species.flatMap(({ programFile }) => (programFile ? visible(programFile) : []));
  if (withheld.length > 0) {
    return `The saved file needs ${listed(withheld, 'and')} beside it, since it leaves out ${withheld.length > 1 ? 'those programs' : 'that program'}.`;
  }
  const modules = [...new Set(codeIn(specOfScenario(scenario)).map(({ file }) => visible(file)))];
  if (modules.length === 0) return undefined;
  return `The saved file holds no code, so keep it beside the original experiment, where it finds ${listed(modules, 'and')}. This game is its run ${grouped(run)}.`;
}

/** The board and the coin seed are all of the run's chance. */
function asDealt(scenario: Scenario, run: number): Start {
  const { game, species, turns } = scenario;
  const { board, coinSeed } = dealerFor(scenario)(run);
  const placed = new Set(board.creatures.map(speciesOf));
  return {
    runs: 1,
    board: {
      rows: board.rows,
      columns: board.columns,
      files: BOARD_FILE,
      coin_seed: game.hasCoins ? coinSeed : undefined,
    },
    species: game
      .takingPart(species, (_, index) => placed.has(index))
      // So that an entrant's board.txt is not taken for the file under `inline`.
      .map((entry) => (entry.programFile ? { ...entry, programFile: `./${entry.programFile}` } : entry)),
    inline: { [BOARD_FILE]: game.writeBoard(board, species, turns) },
  };
}

/** Code draws from the run's own stream, which only the same seed, run number and dealing can give again. */
function dealtAgain({ game, board, levels, species, turns }: Scenario, run: number): Start {
  if (!levels) return { runs: run, board, species };
  const level = levelOf(levels, run);
  // A built-in game writes its boards in its usual characters.
  const legend = game.code && board.legend;
  return {
    runs: run,
    board: { ...board, rows: level.rows, columns: level.columns, files: BOARD_FILE, legend },
    species,
    inline: {
      [BOARD_FILE]: legend
        ? game.writeBoard(readLevel(level, species, game), species, turns, legend)
        : level.text,
    },
  };
}

import { NORTH } from '../board.js';
import type { Game, OwnGame, Replay, Workload } from '../game.js';
import { type Description, MODULE_PATH } from '../game.js';
import { simulationEngine } from '../simulation-engine.js';
import { readOwnBoard, withCharacters, writeOwnBoard } from './board-file.js';
import { frameText } from './frame-text.js';
import { playoutsOf, RANDOM, readPlayerName } from './players/names.js';
import { playerClassOf } from './players/own-player.js';
import { OwnSimulation } from './simulation.js';

/** A user's game. None of its code runs until something is played. */
export function ownGame(spec: OwnGame): Game {
  const { terrain, legend, builtInSpecies } = spec.description;
  const engine = simulationEngine({
    name: 'own',
    nanosecondsPerTurn: (workload) =>
      nanosecondsPerTurn(workload) * thinkingFactor(workload, spec.description),
    openSimulation: (setup, size) => new OwnSimulation(spec, setup, size),
  });
  return {
    ...spec.description,
    spec,
    code: spec.code,
    settings: ['board.wrap', 'letters'],
    speciesNames: builtInSpecies.map(({ name }) => name),
    takingPart: (species) => [...species],
    hasCoins: false,
    hasFacings: false,
    drawFacing: () => NORTH,
    // It may put creatures on one square, and may end a run whenever it likes.
    limitsOf: ({ turns }) => ({ turns: { least: 0, most: turns }, creatures: Infinity, room: Infinity }),
    engines: [engine],
    benchmarks: [],
    readBoards: (file, { species }) => [readOwnBoard(file, { species, terrain })],
    writeBoard: (board, species, _, given) => writeOwnBoard(board, { species, terrain }, given ?? legend),
    async readBehaviour(value, files) {
      if (MODULE_PATH.test(value)) return files.module(value);
      const player = readPlayerName(value, spec.description);
      return player === RANDOM ? null : { player };
    },
    checkCode: (_, code, supervisor) => void playerClassOf(code, supervisor),
    viewer: {
      nanosecondsPerTurn,
      openSimulation: (setup, size) => new OwnSimulation(spec, setup, size, true),
    },
    firstFrame: 0,
    frameText: (frame, setup) =>
      frameText(frame, { species: setup.species, terrain: withCharacters(terrain, setup.legend ?? legend) }),
    instructions,
  };
}

/** A guess on the slow side, since the game may do anything. */
function nanosecondsPerTurn({ size, creatures }: Workload): number {
  return 1000 + 200 * creatures + 10 * size.rows * size.columns;
}

/** How many turns the players may play for each real one. It errs on the slow side, since a search can take a minute. */
function thinkingFactor({ setup, turns, creatures }: Workload, { lookAhead = turns }: Description): number {
  const costs = setup.species.map(({ player, code }) =>
    code ? 10_000 : player ? (playoutsOf(player) ?? 10) * lookAhead : 0,
  );
  return costs.reduce((sum, cost) => sum + cost * (1 + creatures), 1);
}

function instructions({ setup }: Replay): string {
  const rules = Object.entries(setup.rules).map(([name, value]) => `${name}: ${JSON.stringify(value)}`);
  return [
    ...(rules.length > 0 ? [`It was played by rules: { ${rules.join(', ')} }`] : []),
    ...(setup.wraps ? ['Its edges were joined, by board.wrap: true'] : []),
    "Save the board, and name it in an experiment's board.files to play from it again.",
    'Those runs draw their own chance, so they can end differently.',
  ].join('\n');
}

import { countCreatures, NORTH } from '../board.js';
import type { Frame, Game, OwnGame, Replay, Workload } from '../game.js';
import { simulationEngine } from '../simulation-engine.js';
import { type Legend, readOwnBoard, writeOwnBoard } from './board-file.js';
import { OwnSimulation } from './simulation.js';

/** A user's game. None of its code runs until something is played. */
export function ownGame(spec: OwnGame): Game {
  const { terrain, builtInSpecies } = spec.description;
  const engine = simulationEngine({
    name: 'own',
    nanosecondsPerTurn,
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
    writeBoard: (board, species) => writeOwnBoard(board, { species, terrain }),
    viewer: engine,
    firstFrame: 0,
    frameText: (frame, { species }) => frameText(frame, { species, terrain }),
    instructions,
  };
}

/** A guess on the slow side, since the game may do anything. */
function nanosecondsPerTurn({ size, creatures }: Workload): number {
  return 1000 + 200 * creatures + 10 * size.rows * size.columns;
}

/** It gives the counts, since creatures on one square hide each other. */
function frameText({ turn, board }: Frame, legend: Legend): string {
  const counts = new Int32Array(legend.species.length);
  countCreatures(board, counts);
  const census = legend.species.map(({ name }, index) => `${name} ${counts[index]}`).join(', ');
  return `TURN ${turn}: ${census}\n${writeOwnBoard(board, legend)}\n`;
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

import type { Game, OwnGame, Replay } from '../game.js';
import { readOwnBoard, writeOwnBoard } from './board-file.js';
import { nanosecondsPerTurn, ownEngine } from './engine.js';
import { OwnSimulation } from './simulation.js';

export { kindsOfMeasures } from './engine.js';

/** A user's game. None of its code runs until something is played. */
export function ownGame(spec: OwnGame): Game {
  const { terrain } = spec.description;
  return {
    ...spec.description,
    spec,
    hasCoins: false,
    hasFacings: false,
    canWrap: true,
    engines: [ownEngine(spec)],
    benchmarks: [],
    readBoards: (file, { species }) => [readOwnBoard(file, { species, terrain })],
    writeBoard: (board, species) => writeOwnBoard(board, { species, terrain }),
    viewer: { nanosecondsPerTurn, openSimulation: (setup, size) => new OwnSimulation(spec, setup, size) },
    frames: (replay) => frames(spec, replay),
    instructions,
  };
}

/** Each frame gives the counts, since creatures on one square hide each other. */
function* frames(game: OwnGame, replay: Replay): Generator<string> {
  const { species } = replay.setup;
  const simulation = new OwnSimulation(game, replay.setup, replay.board);
  for (let turn = 0; turn <= replay.turns; turn++) {
    if (turn === 0) simulation.start(replay);
    else simulation.advance();
    const counts = species.map(({ name }, index) => `${name} ${simulation.counts[index]}`).join(', ');
    const picture = writeOwnBoard(simulation.snapshot(), { species, terrain: game.description.terrain });
    yield `TURN ${turn}: ${counts}\n${picture}\n`;
  }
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

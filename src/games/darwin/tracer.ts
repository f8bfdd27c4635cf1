import { linesOf, type TextFile } from '../../input/text-file.js';
import type { Replay, Tracer } from '../game.js';
import type { GridPosition, TraceEvent } from '../trace-events.js';
import { programsOf } from './programs.js';
import { speciesRunning, worldAt } from './reference-engine.js';
import { readSpeciesListing } from './species-file.js';
import { codeOn } from './species-lines.js';

/** Some courses write a comment after an instruction with no mark before it. */
const LONGEST_QUOTE = 40;

export const darwinTracer: Tracer = { listProgram, follow };

function listProgram(file: TextFile): Record<number, string> {
  const texts = linesOf(file);
  const quote = (line: number): string =>
    [...codeOn(texts[line - 1]).replaceAll('\t', ' ')].slice(0, LONGEST_QUOTE).join('');
  return Object.fromEntries(readSpeciesListing(file).lines.map((line) => [line, quote(line)]));
}

/** It plays on the reference classes, which are the truth for the rules. */
function* follow(replay: Replay, start: GridPosition): Generator<TraceEvent> {
  const letters = replay.setup.species.map(({ letter }) => letter);
  const world = worldAt(replay, letters, programsOf(replay.setup).map(speciesRunning));
  const events: TraceEvent[] = [];
  let turn = 1;
  world.follow(start.row, start.column, {
    acted({ square, facing, ahead, letterAhead, lines, action }) {
      const speciesAhead = letterAhead === undefined ? undefined : letters.indexOf(letterAhead);
      events.push({ turn, ...square, facing, ahead, speciesAhead, instructions: lines, action });
    },
    infected(letter, from) {
      events.push({ turn, species: letters.indexOf(letter), from });
    },
  });
  for (; turn <= replay.turns; turn++) {
    world.playTurn();
    yield* events.splice(0);
  }
}

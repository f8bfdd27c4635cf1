import { readAntsBoard } from '../../src/games/ants/board-file.js';
import { ModuleSupervisor } from '../../src/games/code/supervisor.js';
import { Recording } from '../../src/games/recording.js';

/** All that an engine records of these starts, which have boards of one size. */
export function playStarts(engine, setup, starts, { turns, until = 'decided', history = true }) {
  const recording = new Recording(starts.length, setup.species.length, { history });
  const { rows, columns, creatures } = starts[0].board;
  const workload = {
    setup: { ...setup, supervisor: new ModuleSupervisor() },
    size: { rows, columns },
    creatures: creatures.length,
    turns,
    until,
  };
  engine.play({ ...workload, slots: [...starts.keys()], deal: (slot) => starts[slot] }, recording);
  return { ...recording.outcomes, curves: recording.curves.finish(recording.outcomes, 1) };
}

/** From rows of `a`, `B` and `.`, separated by spaces or line breaks. */
export function drawnAntsBoard(drawing) {
  const lines = drawing.trim().split(/\s+/);
  const size = { rows: lines.length, columns: lines[0].length };
  return readAntsBoard({ name: 'drawing', text: lines.join('\n') }, size);
}

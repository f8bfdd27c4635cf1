import { scenarioOf } from '../../src/experiment/experiment.js';
import { loadExperiment } from '../../src/experiment/load.js';
import { playRuns } from '../../src/experiment/play-runs.js';
import { ModuleSupervisor } from '../../src/games/code/supervisor.js';
import { scratch } from './files.js';

/** A folder with a game of the sides a and b, whose definition starts on line 2, and a player whose `choose` is on line 2. */
export function playersProject(definition, { before = '', bot = '', ...settings } = {}) {
  const path = scratch({
    'game.ts': `import { defineGame } from 'formicary'; ${before}; export default defineGame({ species: ['a', 'b'],\n${definition} });`,
    'bot.ts': `export default class { calls = 0; choose({ world, side, options, name, after }) {\n${bot} } }`,
    'e.yaml': JSON.stringify({
      game: 'game.ts',
      runs: 20,
      board: { rows: 4, columns: 4, population: { a: 0 } },
      ...settings,
    }),
  });
  return path;
}

/** Plays in this thread, and gives the recording with each side's share of wins. */
export async function playedBy(experiment, species, runs = 200) {
  const set = Object.fromEntries(
    Object.entries(species).map(([side, player]) => [`species.${side}`, player]),
  );
  const scenario = scenarioOf((await loadExperiment(experiment, { set })).experiment, 1);
  const recording = playRuns(scenario, {
    firstRun: 1,
    runs,
    supervisor: new ModuleSupervisor(),
    checksums: true,
  });
  const shareOf = (index) => recording.outcomes.winners.filter((winner) => winner === index).length / runs;
  return Object.assign(
    recording,
    { nobody: shareOf(-1) },
    ...scenario.species.map(({ name }, index) => ({ [name]: shareOf(index) })),
  );
}

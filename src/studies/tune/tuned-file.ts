import { fileOfLevel, readLevel } from '../../experiment/boards/loaded-levels.js';
import { type Experiment, narrowTo, scenarioOf } from '../../experiment/experiment.js';
import { boardsMatching } from '../../experiment/level-patterns.js';
import type { LoadedExperiment } from '../../experiment/load.js';
import { toSettings, toYaml } from '../../experiment/settings/save.js';
import { sweptNames } from '../../experiment/sweep.js';
import { speciesOf } from '../../games/board.js';
import { pathsFrom } from '../../input/find-files.js';

export const TUNED_FILE = 'tuned.yaml';

/** The species files that tuned.yaml will name, whichever scenario wins. */
export function speciesFileNames(experiment: Experiment): string[] {
  return Object.keys(
    toSettings(narrowTo(experiment, 1), [], { alwaysInFiles: sweptSpecies(experiment) }).files,
  );
}

/** They get a file even where the sweep gives one its built-in program, so that the folder's files are known at the start. */
function sweptSpecies({ sweep }: Experiment): string[] {
  return sweptNames(sweep, 'species');
}

/** tuned.yaml and its species files, ready to run from `folder`. Board files and modules stay where they are. */
export function tunedFiles(
  { experiment, expectations, headline, directory }: LoadedExperiment,
  tuned: Experiment,
  folder: string,
  comment: string,
): Record<string, string> {
  const pathTo = pathsFrom(folder, directory);
  const inPlay = speciesInPlay(tuned);
  const boards = Object.values(scenarioOf(tuned, 1).levels?.byIndex ?? {});
  const kept = expectations
    .filter(({ species }) => species === undefined || inPlay.includes(species))
    .flatMap((expectation) => {
      if (expectation.level === undefined) return expectation;
      // A board is named by its path from the experiment, and this one is in another folder.
      return boardsMatching(expectation.level, boards).map((index) => {
        const { name } = boards[index];
        return {
          ...expectation,
          level: Object.hasOwn(tuned.inline ?? {}, fileOfLevel(name)) ? name : pathTo(name),
        };
      });
    });
  const isStillKnown = headline?.level === undefined && [undefined, ...inPlay].includes(headline?.species);
  const { settings, files } = toSettings(tuned, kept, {
    alwaysInFiles: sweptSpecies(experiment),
    headline: isStillKnown ? headline : undefined,
    pathTo,
  });
  return { ...files, [TUNED_FILE]: `# ${comment}\n${toYaml(settings)}` };
}

/** The species that will take part once it is loaded by itself. Some may have stood only on another scenario's boards. */
function speciesInPlay(tuned: Experiment): string[] {
  const { game, species, levels } = scenarioOf(tuned, 1);
  // A population lists every species, so all of them count as placed.
  if (!levels || tuned.board.population) return species.map(({ name }) => name);
  const placed = Object.values(levels.byIndex).flatMap((level) => {
    return [...new Set(readLevel(level, species, game).creatures.map(speciesOf))];
  });
  return game.takingPart(species, (_, index) => placed.includes(index)).map(({ name }) => name);
}

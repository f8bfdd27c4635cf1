import { realpathSync } from 'node:fs';
import { isAbsolute, relative } from 'node:path';
import type { Experiment } from '../../experiment/experiment.js';
import type { LoadedExperiment } from '../../experiment/load.js';
import { narrowTo } from '../../experiment/scenario.js';
import { sweptNames } from '../../experiment/sweep.js';
import { toSettings, toYaml } from '../../experiment/to-settings.js';
import { portablePath } from '../../input/find-files.js';

export const TUNED_FILE = 'tuned.yaml';

/** The species files that tuned.yaml will name, whichever scenario wins. */
export function speciesFileNames(experiment: Experiment): string[] {
  return Object.keys(toSettings(narrowTo(experiment, 1), [], sweptSpecies(experiment)).files);
}

/** They get a file even where the sweep gives one its built-in program, so that the folder's files are known at the start. */
function sweptSpecies({ sweep }: Experiment): string[] {
  return sweptNames(sweep, 'species');
}

/** tuned.yaml and its species files, ready to run from `folder`. Board files stay where they are. */
export function tunedFiles(
  loaded: LoadedExperiment,
  tuned: Experiment,
  folder: string,
  comment: string,
): Record<string, string> {
  const { settings, files } = toSettings(tuned, loaded.expectations, sweptSpecies(loaded.experiment));
  const way = portablePath(relative(realpathSync(folder), realpathSync(loaded.directory)));
  const fromFolder = (pattern: string): string => {
    const [, negation, path] = /^(!?)(.*)$/s.exec(pattern) ?? [];
    return isAbsolute(path) ? pattern : `${negation}${way}/${path}`;
  };
  const board = {
    ...settings.board,
    files: settings.board.files && [settings.board.files].flat().map(fromFolder),
  };
  return { ...files, [TUNED_FILE]: `# ${comment}\n${toYaml({ ...settings, board })}` };
}

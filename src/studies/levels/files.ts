import { type Experiment, experimentFrom, specOfExperiment } from '../../experiment/experiment.js';
import { savedExperiment } from '../../experiment/settings/save.js';
import { mapCode } from '../../experiment/user-modules.js';
import { pathsFrom } from '../../input/find-files.js';
import { csvLines, decimalIn } from '../../store/csv.js';
import type { Campaign } from './campaign.js';
import { LEVEL_FILES } from './evaluator.js';
import { type Goal, rangeAround } from './goal.js';

export const CAMPAIGN_FILE = 'levels.yaml';
const TABLE_FILE = 'levels.csv';

/** They sort in the order of the levels. */
export function levelFileNames({ targets }: Goal): string[] {
  const digits = Math.max(String(targets.length).length, 2);
  return targets.map((_, index) => LEVEL_FILES.replace('*', String(index + 1).padStart(digits, '0')));
}

export function campaignHeaders(goal: Goal): Record<string, string> {
  return {
    [TABLE_FILE]: csvLines([['level', 'file', 'target', 'value', 'low', 'high', 'verdict']]),
    [CAMPAIGN_FILE]: '',
    ...Object.fromEntries(levelFileNames(goal).map((name) => [name, ''])),
  };
}

/** `confirming` plays the levels. Its modules stay in `directory`, and the files go in `folder`. */
export function campaignFiles(
  campaign: Campaign,
  confirming: Experiment,
  directory: string,
  folder: string,
): Record<string, string> {
  const expectations = campaign.levels
    .filter(({ verdict }) => verdict === 'reached')
    .map(({ file, target }) => ({ ...campaign.by, level: file, ...rangeAround(target, campaign) }));
  const pathTo = pathsFrom(folder, directory);
  const moved = mapCode(specOfExperiment(confirming), (code) => ({ ...code, file: pathTo(code.file) }));
  const [boards] = Object.values(confirming.boardSets);
  return {
    [TABLE_FILE]: csvLines(
      campaign.levels.map((row) => [
        row.level,
        row.file,
        ...[row.target, row.value, row.low, row.high].map(decimalIn(campaign.by.measure)),
        row.verdict,
      ]),
    ),
    [CAMPAIGN_FILE]: `# The levels, with the seed and the runs that confirmed them.\n${savedExperiment(experimentFrom(moved), expectations)}`,
    ...Object.fromEntries(boards.map(({ name, text }) => [name, text])),
  };
}

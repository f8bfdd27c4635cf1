// A folder's contents as today's format has them, whichever it is in.
import type { Experiment } from '../../experiment/experiment.js';
import type { Tally } from '../../stats/tally.js';
import type { Manifest } from '../manifest.js';
import { fromFormat1 } from './format-1/records.js';
import { fromFormat2, withSixDecimals } from './format-2.js';

export function upgradeExperiment({ format_version }: Manifest, experiment: Experiment): Experiment {
  return format_version > 2 ? experiment : withSixDecimals(experiment);
}

/** A record or a tally. */
export function upgradeTally<Kept extends Tally>(
  { format_version }: Manifest,
  experiment: Experiment,
  tally: Kept,
): Kept {
  return format_version > 2 ? tally : fromFormat2(fromFormat1(tally), experiment);
}

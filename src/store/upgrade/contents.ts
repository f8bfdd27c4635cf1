// A finished folder's contents as today's format has them, whichever it is in. What cannot be derived is left out.
import { join } from 'node:path';
import type { Experiment } from '../../experiment/experiment.js';
import type { Tally } from '../../stats/tally.js';
import { ChangedFile } from '../checksum.js';
import type { Manifest } from '../manifest.js';
import type { ScenarioRecord } from '../scenario-record.js';
import { answerFromFormat1 } from './format-1/answers.js';
import type { OpenFolder } from './format-1/checks.js';
import { curvesFromFormat1 } from './format-1/curves.js';
import { fromFormat1 } from './format-1/records.js';
import { fromFormat2, withSixDecimals } from './format-2.js';

export { isIntactWithoutChecksum } from './format-1/checks.js';
export { spansRestorer } from './format-1/curves.js';

export function hasChecksums({ format_version }: Manifest): boolean {
  return format_version > 1;
}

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

/** A record of `run`. One that was written before its job was resumed keeps its old curves, in a folder of any format. */
export function upgradeRecord(
  manifest: Manifest,
  experiment: Experiment,
  record: ScenarioRecord,
): ScenarioRecord {
  return curvesFromFormat1(upgradeTally(manifest, experiment, record), experiment);
}

/** Parses the text of the folder's answer, which is in the file `name`. */
export function upgradeAnswer({ path, manifest }: OpenFolder, name: string, text: string): unknown {
  if (manifest.format_version > 1) return JSON.parse(text);
  try {
    return answerFromFormat1(manifest, JSON.parse(text));
  } catch {
    throw new ChangedFile(join(path, name));
  }
}

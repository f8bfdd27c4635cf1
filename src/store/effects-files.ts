import type { Estimate, Interval } from '../stats/intervals.js';
import { csvLines, estimateCells, estimateColumns } from './csv.js';
import type { Texts } from './journal.js';

const EFFECTS_CSV = 'effects.csv';
/** The same rows and the interactions, from which the printout and the page are made. */
export const EFFECTS_FILE = 'effects.json';

export const EFFECTS_HEADERS = {
  [EFFECTS_CSV]: csvLines([
    ['measure', 'key', ...estimateColumns('alone'), ...estimateColumns('total'), 'reason'],
  ]),
  [EFFECTS_FILE]: '',
};

/** A row of effects.csv: the share of a measure's variance over the sweep that a key explains. */
export interface Effect {
  /** Such as `ants.win_share`. */
  readonly measure: string;
  /** Keys that are swept together are one, joined by ` & `. */
  readonly key: string;
  readonly alone: Estimate;
  /** With its interactions. */
  readonly total: Estimate;
  /** Why the indices are unknown, if they are. */
  readonly reason: string | null;
}

/** What can be said of one measure beyond doubt, given how many keys were compared. */
export interface EffectFinding {
  readonly measure: string;
  /** The key with the largest total first, and then any whose total may be as large. */
  readonly top_keys: readonly string[];
  /** The strongest that is clear: the share of the variance that two keys explain only in combination. */
  readonly interaction: { readonly keys: readonly string[]; readonly share: Interval } | null;
}

export interface Effects {
  readonly effects: readonly Effect[];
  /** One for each measure whose indices are known. */
  readonly effect_findings: readonly EffectFinding[];
}

export function effectsTexts(found: Effects): Texts {
  const rows = found.effects.map(({ measure, key, alone, total, reason }) => [
    measure,
    key,
    ...estimateCells(alone),
    ...estimateCells(total),
    reason,
  ]);
  return { [EFFECTS_CSV]: csvLines(rows), [EFFECTS_FILE]: `${JSON.stringify(found)}\n` };
}

import { withInterval } from '../stats/phrases.js';
import type { Headline } from '../studies/run/headline-effects.js';
import { table } from './table.js';

const TOP_KEYS = 3;
const MOST_MEASURES = 6;

/** The keys that matter most to each measure. Empty where the folder has no effects. */
export function effectsTable(headlines: readonly Headline[]): string {
  const [{ effects: leading }] = headlines;
  if (leading.length === 0) return '';
  const known = headlines.filter(({ finding }) => finding).slice(0, MOST_MEASURES);
  if (known.length === 0) return `No effects are known for ${leading[0].measure}: ${leading[0].reason}.`;
  const rows = known.flatMap(({ effects }) =>
    effects
      .slice(0, TOP_KEYS)
      .map(({ measure, key, alone, total }, rank) => [
        rank === 0 ? measure : '',
        key,
        withInterval('rate', total),
        withInterval('rate', alone),
      ]),
  );
  return `${table([['measure', 'keys that matter most', 'total', 'alone'], ...rows])}
Shares of the measure's variance over the sweep, with and without interactions. effects.csv has them all.`;
}

// Which scenarios of a sweep to show first.
import type { Leading } from '../../stats/leading-figure.js';
import { standingIn } from '../../stats/species-lead.js';
import { meanOf } from '../../stats/totals.js';
import { mapTotals, type TotalsList } from '../../stats/totals-table.js';
import type { Balance } from './balance.js';

const MOST_TELLING = 8;

/**
 * The first is the one that the page opens on. Then come those at the extremes and at the largest swing, and the
 * runners-up: the most even of a contest, or else where a headline's rate is nearest a half or its mean is highest.
 */
export function tellingScenarios(table: TotalsList, balance: Balance, leading: Leading): number[] {
  const { verdicts, mostEven, extremes, largestSwing } = balance;
  const { measure, species, isHeadline } = leading;
  const isAnyJudged = verdicts.some(({ obstacle }) => !obstacle);
  const interest = mapTotals(table, (totals, index) => {
    const value = meanOf(totals, measure, species);
    if (value === null || (isAnyJudged && verdicts[index].obstacle)) return -Number.MAX_VALUE;
    if (mostEven) {
      const { taken, order, games } = standingIn(totals, measure);
      return -taken[order[0]] / games;
    }
    if (!isHeadline) return isAnyJudged ? 0 : -Number.MAX_VALUE;
    return measure.kind === 'rate' ? -Math.abs(value - 0.5) : value;
  });
  const [first, ...others] = [...interest.keys()]
    .sort((a, b) => interest[b] - interest[a])
    .slice(0, MOST_TELLING)
    .map((index) => index + 1);
  const named = [extremes?.lowest.scenario, extremes?.highest.scenario, largestSwing?.from, largestSwing?.to];
  return [...new Set([first, ...named.flatMap((number) => number ?? []), ...others])].slice(0, MOST_TELLING);
}

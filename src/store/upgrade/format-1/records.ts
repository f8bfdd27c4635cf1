// Format 1 had a field for each total, and only the built-in measures.
import { type Distributions, entriesOf, type Histogram } from '../../../stats/distributions.js';
import { type ExactSum, exactSumOf } from '../../../stats/exact-sum.js';
import type { Sums } from '../../../stats/sums.js';
import type { Tally } from '../../../stats/tally.js';
import type { Totals } from '../../../stats/totals.js';

interface OldTotals {
  readonly runs: number;
  readonly decided: number;
  readonly turnsSum: number;
  readonly species: readonly {
    readonly survivals: number;
    readonly wins: number;
    readonly leads: number;
    readonly finalSum: number;
    readonly finalSquares: ExactSum;
    readonly peakSum: number;
  }[];
}

/** A record or a tally. A folder that was begun in format 1 and finished in format 2 has records of both formats. */
export function fromFormat1<Kept extends Tally>(record: Kept): Kept {
  if ('sums' in record.totals) return record;
  const { totals, boards } = record as unknown as { totals: OldTotals; boards: Record<number, OldTotals> };
  return {
    ...record,
    totals: upgradeTotals(totals, record.distributions),
    boards: Object.fromEntries(Object.entries(boards).map(([index, board]) => [index, upgradeTotals(board)])),
  };
}

/** The histograms, which only a whole scenario has, tell the rest of the spread. */
function upgradeTotals({ runs, decided, turnsSum, species }: OldTotals, histograms?: Distributions): Totals {
  const of = (sum: number, size = runs): Sums => ({ size, sum });
  return {
    runs,
    sums: {
      survival_rate: species.map(({ survivals }) => of(survivals)),
      win_rate: species.map(({ wins }) => of(wins)),
      win_share: species.map(({ wins }) => of(wins, decided)),
      lead_rate: species.map(({ leads }) => of(leads)),
      undecided_rate: [of(runs - decided)],
      final_mean: species.map(({ finalSum, finalSquares }, index) =>
        histograms
          ? sumsIn(histograms.finals[index])
          : { ...of(finalSum), spread: { squares: finalSquares } },
      ),
      peak_mean: species.map(({ peakSum }) => of(peakSum)),
      turns_mean: [histograms ? sumsIn(histograms.lengths) : of(turnsSum)],
    },
  };
}

function sumsIn(histogram: Histogram): Sums {
  const entries = entriesOf(histogram);
  const sumOf = (power: bigint): ExactSum =>
    exactSumOf(entries.reduce((sum, [value, runs]) => sum + BigInt(value) ** power * BigInt(runs), 0n));
  const size = Number(sumOf(0n));
  const [min, max] = [entries[0][0], entries[entries.length - 1][0]];
  const spread = { squares: sumOf(2n), cubes: sumOf(3n), min, max };
  return { size, sum: sumOf(1n), spread };
}

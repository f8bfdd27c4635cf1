import { counted, grouped, listed, namedScenarios } from '../../input/words.js';
import { isKnown } from '../../stats/intervals.js';
import { figure } from '../../stats/phrases.js';
import type { Comparison } from './compare.js';
import type { ComparisonRow } from './rows.js';

/** Findings first, then rates before means, then the largest differences, and among equals the share of wins. */
export function mostTellingFirst(x: ComparisonRow, y: ComparisonRow): number {
  const size = ({ difference }: ComparisonRow): number => Math.round(1e6 * Math.abs(difference.value ?? 0));
  const isShare = ({ measure }: ComparisonRow): number => Number(measure === 'win_share');
  const isMean = ({ measure }: ComparisonRow): number => Number(measure === 'final_mean');
  return (
    Number(y.significant) - Number(x.significant) ||
    isMean(x) - isMean(y) ||
    size(y) - size(x) ||
    isShare(y) - isShare(x)
  );
}

/** The two values and their difference, which for a rate is in percentage points. */
export function figuresOf({ measure, a, b, difference }: ComparisonRow): string[] {
  const signed = (value: number): string => {
    const scaled = measure === 'final_mean' ? value : 100 * value;
    const text = scaled.toFixed(measure === 'final_mean' || Math.abs(scaled) < 0.1 ? 2 : 1);
    return value > 0 ? `+${text}` : text;
  };
  const bounds =
    isKnown(difference) && difference.low < difference.high
      ? ` (${signed(difference.low)} to ${signed(difference.high)})`
      : '';
  return [
    ...[a, b].map((value) => (value === null ? '-' : figure(measure, value))),
    difference.value === null ? '-' : signed(difference.value) + bounds,
  ];
}

export function comparisonSentences(comparison: Comparison): string[] {
  const { rowCount, findings, pairedRows, sameBoards, changed, unmatched } = comparison;
  const unpaired = pairedRows === 0 ? 'The runs are' : `${grouped(rowCount - pairedRows)} of the rows are`;
  return [
    findings === 0
      ? `No finding: none of the ${grouped(rowCount)} differences is more than chance could give.`
      : `${counted(findings, 'finding')} among ${grouped(rowCount)} differences, after Holm's adjustment.`,
    pairedRows === rowCount
      ? 'The runs are paired, over those that both sides played.'
      : `${unpaired} unpaired, since the two sides differ in their seed or their loaded boards.`,
    ...(sameBoards > 0
      ? [`On identical boards, the winner changed in ${grouped(changed)} of ${counted(sameBoards, 'run')}.`]
      : []),
    ...(['a', 'b'] as const).flatMap((side) => {
      const { scenarios, species } = unmatched[side];
      const owner = side.toUpperCase();
      return [
        ...(scenarios.length > 0 ? [`No match for ${owner}'s ${namedScenarios(scenarios)}.`] : []),
        ...(species.length > 0 ? [`No match for ${owner}'s species ${listed(species, 'and')}.`] : []),
      ];
    }),
  ];
}

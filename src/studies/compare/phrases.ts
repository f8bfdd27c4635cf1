import { counted, grouped, listed, namedScenarios } from '../../input/words.js';
import { isKnown } from '../../stats/intervals.js';
import { figure } from '../../stats/phrases.js';
import type { Comparison } from './compare.js';
import type { ComparisonRow } from './rows.js';

/** The two values and their difference, which for a rate is in percentage points. */
export function figuresOf({ kind, a, b, difference }: ComparisonRow): string[] {
  const signed = (value: number): string => {
    const scaled = kind === 'mean' ? value : 100 * value;
    const text = scaled.toFixed(kind === 'mean' || Math.abs(scaled) < 0.1 ? 2 : 1);
    return value > 0 ? `+${text}` : text;
  };
  const bounds =
    isKnown(difference) && difference.low < difference.high
      ? ` (${signed(difference.low)} to ${signed(difference.high)})`
      : '';
  return [
    ...[a, b].map((value) => (value === null ? '-' : figure(kind, value))),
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

import type { BatchPlayer, Runs } from '../../runner/batch.js';
import { totalRuns } from '../../runner/outcome-player.js';
import type { PlayOptions } from '../../runner/player.js';
import { addPair, emptyPairTally, type PairTally } from '../../stats/pair-tally.js';
import { type Cell, csvLines } from '../../store/csv.js';
import type { Journal } from '../../store/journal.js';
import type { Results } from '../../store/results.js';
import { haveSameBoards, type Matching } from './matching.js';
import { arePaired, hasOutcomes, inStep, type OutcomeSource, openOutcomes } from './pairing.js';
import { type ComparisonRow, compareSides, type Side, sharedSpecies } from './rows.js';

export const CHANGED_FILE = 'changed_runs.csv';
export const CHANGED_COLUMNS = ['run', 'winner_a', 'winner_b', 'scenario_b'];

export interface ChangedRun {
  readonly scenario: number;
  readonly scenario_b: number;
  readonly run: number;
}

/** How far a comparison has come. */
export interface Compared {
  matches: number;
  /** Of the next match's runs so far. */
  pairs?: PairTally;
  readonly rows: ComparisonRow[];
  /** Runs on identical boards, and those of them whose winner changed. */
  sameBoards: number;
  changed: number;
  firstChanged?: ChangedRun;
}

interface Match {
  readonly a: Side;
  readonly b: Side;
  /** The runs that both played, if they can be paired, and otherwise 0. */
  readonly pairs: number;
}

/** Goes through the matched scenarios, from wherever the journal stands. */
export class Comparer {
  readonly state: Compared;

  constructor(
    private readonly results: { readonly a: Results; readonly b: Results },
    private readonly journal: Journal<Compared>,
    private readonly options: PlayOptions,
  ) {
    this.state = journal.state ?? { matches: 0, rows: [], sameBoards: 0, changed: 0 };
  }

  async compareAll({ matches: numbers }: Matching, player: BatchPlayer): Promise<void> {
    const { results, state, options } = this;
    const [sidesA, sidesB] = await Promise.all([sidesOf(results.a), sidesOf(results.b)]);
    const matches = numbers.slice(state.matches).map((number): Match => {
      const [a, b] = [sidesA[number.a - 1], sidesB[number.b - 1]];
      const canPair = hasOutcomes(results.a) && hasOutcomes(results.b) && arePaired(a.scenario, b.scenario);
      return { a, b, pairs: canPair ? Math.min(a.totals.runs, b.totals.runs) : 0 };
    });
    const stretchesOf = (side: 'a' | 'b'): Runs[] =>
      matches.map((match, index) => {
        const done = index === 0 ? (state.pairs?.a.runs ?? 0) : 0;
        return { scenario: match[side].scenario, firstRun: done + 1, runs: match.pairs - done };
      });
    const [stretchesA, stretchesB] = [stretchesOf('a'), stretchesOf('b')];
    const open = (side: Results, stretches: Runs[]): Promise<OutcomeSource> =>
      openOutcomes(
        side,
        stretches.filter(({ runs }) => runs > 0),
        player,
        options,
      );
    const [sourceA, sourceB] = [await open(results.a, stretchesA), await open(results.b, stretchesB)];
    const runsPlanned = this.journal.runs + totalRuns(stretchesA);

    for (const [index, match] of matches.entries()) {
      if (stretchesA[index].runs > 0) {
        await this.pairRuns(
          match,
          inStep(sourceA(stretchesA[index]), sourceB(stretchesB[index])),
          runsPlanned,
        );
      }
      const { pairs } = state;
      const [a, b] = [
        { ...match.a, totals: pairs?.a ?? match.a.totals },
        { ...match.b, totals: pairs?.b ?? match.b.totals },
      ];
      state.rows.push(...compareSides(a, b, pairs?.species));
      state.matches++;
      state.pairs = undefined;
      this.journal.commit({ runs: 0, state });
    }
  }

  private async pairRuns(match: Match, steps: ReturnType<typeof inStep>, runsPlanned: number): Promise<void> {
    const { state, journal, options } = this;
    const [first, second] = [match.a.scenario, match.b.scenario];
    const hasSameBoards = haveSameBoards(first, second);
    for await (const { a, b, runs } of steps) {
      options.signal?.throwIfAborted();
      state.pairs ??= emptyPairTally(
        first.species.length,
        second.species.length,
        sharedSpecies(first, second),
      );
      const changed: Cell[][] = [];
      for (let offset = 0; offset < runs; offset++) {
        addPair(
          state.pairs,
          { outcomes: a.outcomes, slot: a.slot + offset },
          { outcomes: b.outcomes, slot: b.slot + offset },
        );
        const winnerA = first.species[a.outcomes.winners[a.slot + offset]]?.name ?? null;
        const winnerB = second.species[b.outcomes.winners[b.slot + offset]]?.name ?? null;
        if (!hasSameBoards || winnerA === winnerB) continue;
        const run = state.pairs.a.runs;
        changed.push([first.number, ...first.swept, run, winnerA, winnerB, second.number]);
        state.firstChanged ??= { scenario: first.number, scenario_b: second.number, run };
      }
      state.sameBoards += hasSameBoards ? runs : 0;
      state.changed += changed.length;
      journal.commit({ texts: { [CHANGED_FILE]: csvLines(changed) }, runs, state });
      options.onProgress?.({ runsPlayed: journal.runs, runsPlanned });
    }
  }
}

async function sidesOf(results: Results): Promise<Side[]> {
  const sides: Side[] = [];
  for await (const { scenario, record } of results.scenarios()) {
    sides.push({ scenario, totals: record.totals });
  }
  return sides;
}

// A sweep over who plays a side: how each player fares, on each level.

import { estimateIn, onLevel } from '../../experiment/estimates.js';
import type { Experiment } from '../../experiment/experiment.js';
import type { Scenario } from '../../experiment/scenario.js';
import { pathOf } from '../../experiment/settings/table.js';
import { gridPosition, numberAt } from '../../experiment/sweep-design.js';
import type { Estimate } from '../../stats/intervals.js';
import type { Leading } from '../../stats/leading-figure.js';
import { overAllRuns, WIN_RATE } from '../../stats/measures.js';
import { countOf, type Totals } from '../../stats/totals.js';
import type { TotalsList } from '../../stats/totals-table.js';
import type { Effect } from '../../store/effects-files.js';
import type { ScenarioResult } from '../../store/results.js';
import { type Trend, trendOf } from './trend.js';

/** Of the table of level against player. */
const MOST_COLUMNS = 12;
const MOST_CELLS = 4000;

export interface Ladder {
  readonly side: string;
  /** In the order given. */
  readonly players: readonly string[];
  readonly trend: Trend;
  /** The first of the rows. There are none without loaded boards, or with too many players for a table. */
  readonly levels: readonly LevelRow[];
  /** How many rows there would be. */
  readonly rows: number;
  /** The levels on which the side never won, in any scenario, and the games played on them. */
  readonly unwon: readonly { readonly level: string; readonly runs: number }[];
}

export interface LevelRow {
  readonly level: string;
  /** The first player's, which tells the other settings. */
  readonly scenario: number;
  /** For each player. */
  readonly figures: readonly Estimate[];
}

interface Row extends Omit<LevelRow, 'figures'> {
  readonly cells: { scenario: Scenario; totals: Totals }[];
}

export class LadderBuilder {
  private readonly rows = new Map<string, Row>();
  private readonly byLevel = new Map<string, { runs: number; wins: number }>();
  private rowCount = 0;

  private constructor(
    private readonly experiment: Experiment,
    private readonly factor: number,
    /** The index of its species. */
    private readonly side: number,
  ) {}

  /** For the first side whose player is swept by itself, if any is. */
  static for(experiment: Experiment): LadderBuilder | undefined {
    const { design, species, sweep } = experiment;
    if (design.blocks) return undefined;
    for (const [factor, { key, values }] of design.factors.entries()) {
      const [section, name] = sweep.some((axis) => axis.key === key) ? pathOf(key) : [];
      const side = species.findIndex((entry) => entry.name === name);
      if (section === 'species' && side >= 0 && values.length > 1)
        return new LadderBuilder(experiment, factor, side);
    }
    return undefined;
  }

  add({ scenario, record }: ScenarioResult): void {
    const { factors } = this.experiment.design;
    const columns = factors[this.factor].values.length;
    const position = gridPosition(factors, scenario.number);
    const first = numberAt(factors, position.with(this.factor, 0));
    for (const [index, { name: level }] of Object.values(scenario.levels?.byIndex ?? {}).entries()) {
      const totals = record.boards[index];
      if (!totals) continue;
      const { runs = 0, wins = 0 } = this.byLevel.get(level) ?? {};
      this.byLevel.set(level, {
        runs: runs + totals.runs,
        wins: wins + countOf(totals, WIN_RATE, this.side),
      });
      const key = `${first} ${index}`;
      const hasRoom = scenario.number === first && ++this.rowCount * columns <= MOST_CELLS;
      if (hasRoom && columns <= MOST_COLUMNS) this.rows.set(key, { level, scenario: first, cells: [] });
      this.rows.get(key)?.cells.push({ scenario: onLevel(scenario, index), totals });
    }
  }

  /** It goes by the headline, or else by how the swept side fares. */
  finish(table: TotalsList, leading: Leading, effects: readonly Effect[]): Ladder | null {
    const { species, design } = this.experiment;
    const figure = leading.isHeadline
      ? leading
      : { measure: overAllRuns(leading.measure), species: this.side };
    const trend = trendOf(this.experiment, table, effects, { factor: this.factor, figure });
    if (!trend) return null;
    return {
      side: species[this.side].name,
      players: design.factors[this.factor].values.map(String),
      trend,
      levels: Array.from(this.rows.values(), ({ cells, ...row }) => ({
        ...row,
        figures: cells.map(({ scenario, totals }) => estimateIn(scenario, totals, figure)),
      })),
      rows: this.rowCount,
      unwon: [...this.byLevel].flatMap(([level, { runs, wins }]) => (wins === 0 ? { level, runs } : [])),
    };
  }
}

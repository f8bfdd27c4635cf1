import type { Interval } from '../../stats/intervals.js';
import { GAMES_PER_BOARD } from '../../store/duels-csv.js';
import type { MatchRunner, OpponentRotation } from './matches.js';
import type { Floor } from './race.js';
import { pointsOfLeads, scoreOf } from './scores.js';

/** With more opponents, a race has too few games against each to tell how a program does against it. */
const MOST_WITH_FLOORS = 4;
const CLEAR_WIN: Floor = { score: 0.56, penalty: 4, allowance: 0 };
const SURE_WIN: Floor = { score: 0.935, penalty: 14, allowance: 1 };
const NEARLY_SURE_WIN = 0.85;

/** Measures programs during the search, on boards that played no part in choosing them. */
export class Validator {
  constructor(
    private readonly matchRunner: MatchRunner,
    private readonly opponents: OpponentRotation,
  ) {}

  async score(program: string, games: number): Promise<Interval> {
    return scoreOf((await this.play(program, games)).flatMap(({ points }) => points));
  }

  /**
   * The aim is to beat every opponent, and to keep a sure win wherever one of these programs comes near it.
   * By the mean score alone, the search would trade either away.
   */
  async floors(programs: readonly string[], games: number): Promise<Map<string, Floor>> {
    const floors = new Map<string, Floor>();
    if (this.opponents.size > MOST_WITH_FLOORS) return floors;
    for (const program of programs) {
      for (const { opponent, points } of await this.play(program, games / programs.length)) {
        if (scoreOf(points).low >= NEARLY_SURE_WIN) floors.set(opponent, SURE_WIN);
        else if (!floors.has(opponent)) floors.set(opponent, CLEAR_WIN);
      }
    }
    return floors;
  }

  /** Each opponent gets as many boards or, if there are too few to go round, some get one. */
  private async play(program: string, games: number): Promise<{ opponent: string; points: number[] }[]> {
    const { size } = this.opponents;
    const wanted = Math.max(Math.round(games / GAMES_PER_BOARD), 1);
    const matches = this.opponents.matches(wanted < size ? wanted : wanted - (wanted % size), size);
    const [leads] = await this.matchRunner.play([program], matches);
    return matches.map(({ opponent }, match) => ({ opponent, points: pointsOfLeads(leads[match]) }));
  }
}

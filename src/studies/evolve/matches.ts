import type { Game, Random } from '../../games/game.js';
import { type Runner, type Task, taskOf } from '../../runner/study.js';
import { GAMES_PER_BOARD } from '../../store/duels-csv.js';
import { duelScenario } from '../tournament/schedule.js';
import type { EvolvePlan } from './plan.js';

/** So many boards against one opponent, each from both sides. */
export interface Match {
  readonly opponent: string;
  readonly boards: number;
}

/** By match and then by game: how many more creatures a program had at the end than its opponent. */
export type Leads = readonly (readonly number[])[];

/** Plays the search's games. No board is dealt in two rounds, or in the closing test. */
export class MatchRunner {
  private rounds = 0;

  constructor(
    private readonly game: Game,
    private readonly plan: EvolvePlan,
    private readonly runner: Runner,
  ) {}

  get games(): number {
    return this.runner.runs;
  }

  /** Plays every program in every match, all on the same boards. */
  async play(programs: readonly string[], matches: readonly Match[]): Promise<Leads[]> {
    const round = this.rounds++;
    const runs = programs.length * matches.reduce((sum, { boards }) => sum + GAMES_PER_BOARD * boards, 0);
    const task = (index: number): Task<'leads'> => {
      const match = index % matches.length;
      const { opponent, boards } = matches[match];
      const conditions = { ...this.plan, seed: `${this.plan.seed}/search ${round} ${match}`, runs: boards };
      const pair = [
        { name: 'bred', program: programs[Math.floor(index / matches.length)] },
        { name: 'opponent', program: opponent },
      ];
      return taskOf(duelScenario(this.game, conditions, pair, 1), { is: 'leads' });
    };
    const runsAfter = Math.max(this.plan.games - this.games - runs, 0);
    const records: (readonly number[])[] = [];
    const count = programs.length * matches.length;
    for await (const leads of await this.runner.play({ count, task, runs, runsAfter })) records.push(leads);
    return programs.map((_, index) => records.slice(index * matches.length, (index + 1) * matches.length));
  }
}

/** Opponents who take turns, so that a long list costs no more games than a short one. */
export class OpponentRotation {
  private readonly opponents: string[];
  private next = 0;

  constructor(opponents: readonly string[], random: Random) {
    // Neighbours in a class's list may be alike, such as one author's two entries.
    const keyed = opponents.map((opponent) => ({ opponent, key: random() }));
    this.opponents = keyed.sort((a, b) => a.key - b.key).map(({ opponent }) => opponent);
  }

  get size(): number {
    return this.opponents.length;
  }

  /** Shares out the boards evenly among the next few, at most `most` of them. */
  matches(boards: number, most: number): Match[] {
    const { opponents, next } = this;
    const count = Math.min(boards, most, opponents.length);
    // Where all play, they take turns at getting the leftover boards.
    this.next += count < opponents.length ? count : boards % count;
    return Array.from({ length: count }, (_, index) => ({
      opponent: opponents[(next + index) % opponents.length],
      boards: Math.ceil((boards - index) / count),
    }));
  }
}

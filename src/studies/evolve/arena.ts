import type { Game } from '../../games/game.js';
import type { Runner, Task } from '../../runner/study.js';
import { GAMES_PER_BOARD } from '../../store/duels-csv.js';
import { duelScenario } from '../tournament/schedule.js';
import type { EvolvePlan } from './plan.js';

/** So many boards against one opponent, each from both sides. */
export interface Bout {
  readonly opponent: string;
  readonly boards: number;
}

/** By bout and then by game: how many more creatures a program had at the end than its opponent. */
export type Leads = readonly (readonly number[])[];

/** Where the search plays its games. No board is dealt in two rounds, or in the closing test. */
export class Arena {
  private rounds = 0;

  constructor(
    private readonly game: Game,
    private readonly plan: EvolvePlan,
    private readonly runner: Runner,
  ) {}

  get games(): number {
    return this.runner.runs;
  }

  /** Plays every program in every bout, all on the same boards. */
  async play(programs: readonly string[], bouts: readonly Bout[]): Promise<Leads[]> {
    const round = this.rounds++;
    const runs = programs.length * bouts.reduce((sum, { boards }) => sum + GAMES_PER_BOARD * boards, 0);
    const task = (index: number): Task<'leads'> => {
      const bout = index % bouts.length;
      const { opponent, boards } = bouts[bout];
      const conditions = { ...this.plan, seed: `${this.plan.seed}/search ${round} ${bout}`, runs: boards };
      const pair = [
        { name: 'bred', program: programs[Math.floor(index / bouts.length)] },
        { name: 'opponent', program: opponent },
      ];
      const scenario = duelScenario(this.game, conditions, pair, 1);
      return { scenario, firstRun: 1, runs: scenario.runs, collect: { is: 'leads' } };
    };
    const runsAfter = Math.max(this.plan.games - this.games - runs, 0);
    const records: (readonly number[])[] = [];
    const count = programs.length * bouts.length;
    for await (const leads of await this.runner.play({ count, task, runs, runsAfter })) records.push(leads);
    return programs.map((_, index) => records.slice(index * bouts.length, (index + 1) * bouts.length));
  }
}

import seedrandom from 'seedrandom';
import type { Setup, Start } from '../../games/game.js';
import { type Playthrough, watch } from '../../games/playthrough.js';
import type { Scenario } from '../scenario.js';
import { playersIn } from '../seating.js';
import { MAX_COIN_SEED } from '../settings/table.js';
import { below } from './source.js';

/** Makes the start of a run from the seed and the run's number alone. Adding or reordering a random draw would change results. */
export type Dealer = (run: number) => Start;

/** What the dealer returns is valid until it deals again. */
export function dealerFor(scenario: Scenario): Dealer {
  const { game, board, boards, seed, isMirrored, entrants } = scenario;
  const deal = boards.open();
  const runsPerBoard = isMirrored || entrants ? 2 : 1;
  return (run) => {
    const text = `${seed}:${Math.ceil(run / runsPerBoard)}`;
    const random = seedrandom.tychei(text);
    const streamOf = game.code && ((side: string) => seedrandom.tychei(`${text}:${side}`));
    const coinSeed = game.hasCoins ? 1 + below(MAX_COIN_SEED, random) : 0;
    const players = entrants && playersIn(scenario, run);
    return { board: deal(run, random), coinSeed: board.coin_seed ?? coinSeed, random, streamOf, players };
  };
}

export interface WatchOptions extends Pick<Setup, 'turns' | 'supervisor' | 'person'>, Pick<Start, 'script'> {}

/** A run at its start, to be watched up to `turns` or its end. Users' code needs a `supervisor`, and must be called within its `run`. */
export function watchRun(
  scenario: Scenario,
  run: number,
  { turns = scenario.turns, script, ...players }: WatchOptions = {},
): Playthrough {
  const setup = { ...scenario, ...players };
  return watch(scenario.game, { ...dealerFor(scenario)(run), script, setup, turns, until: scenario.until });
}

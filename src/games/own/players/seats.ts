import { LIMITS } from '../../../input/limits.js';
import { grouped } from '../../../input/words.js';
import { NOBODY } from '../../../stats/outcomes.js';
import type { Script, Setup, SpeciesEntry, Start, Supervisor } from '../../game.js';
import { Chance } from '../chance.js';
import type { Position } from '../position.js';
import type { Chooser } from '../run.js';
import { Greedy } from './greedy.js';
import { type LookAhead, Unrepeatable } from './look-ahead.js';
import { Mcts } from './mcts.js';
import { playoutsOf } from './names.js';
import { checkOptions } from './options.js';
import { OwnPlayer } from './own-player.js';
import type { Decision, Player, Policy } from './player.js';

/** Is told of every choice that is really made. */
export type ChoiceListener = (
  side: number,
  options: readonly unknown[],
  name: string | undefined,
  pick: number,
) => void;

export interface Seating {
  readonly setup: Setup;
  readonly supervisor: Supervisor;
  readonly streamOf: Start['streamOf'];
  readonly script: Script | undefined;
  /** The most turns that a playout lasts. */
  readonly horizon: number;
  lookAhead(): LookAhead;
  /** Plays the side of the setup's `person`. */
  readonly person: Player;
  readonly onChoice?: ChoiceListener;
  /** Finds out a user's player that changes the world. */
  readonly checksChanges?: boolean;
}

/** The players of one run, which answer its choices. */
export class Seats implements Chooser {
  /** All the run's choices, unless every side chooses at random. */
  readonly picks: number[] | undefined;
  /** Whether any player decides anew, and does not follow a script or a die. */
  readonly isThinking: boolean;
  position!: Position;
  /** By side. One that chooses at random has none. */
  private readonly players: (Player | undefined)[];
  private readonly streams: Chance[] = [];
  private readonly lookAhead: LookAhead | undefined;
  private picksBeforeTurn = 0;

  constructor(private readonly seating: Seating) {
    const { setup, script } = seating;
    this.players = setup.species.map((entry) => this.playerFor(entry));
    this.isThinking = this.players.some(Boolean);
    this.picks = this.isThinking || script ? [] : undefined;
    this.lookAhead = this.isThinking ? seating.lookAhead() : undefined;
  }

  beginTurn(): void {
    this.lookAhead?.beginTurn(this.position);
    this.picksBeforeTurn = this.picks?.length ?? 0;
  }

  /** Throws `Unrepeatable` if the players have looked ahead in a copy that does not play as the run does. */
  endTurn(): void {
    if (this.lookAhead?.isUsed && !this.lookAhead.repeatsTurn()) throw new Unrepeatable();
  }

  choose(side: number, options: readonly unknown[], name: string | undefined): number {
    const pick = this.ask(side, options, name);
    this.lookAhead?.picks.push(pick);
    return pick;
  }

  chooseTogether(
    sides: readonly number[],
    options: readonly (readonly unknown[])[],
    name: string | undefined,
  ): number[] {
    const picks = sides.map((side, at) => this.ask(side, options[at], name));
    this.lookAhead?.picks.push(...picks);
    return picks;
  }

  private playerFor({ name, player, code }: SpeciesEntry): Player | undefined {
    const { script, supervisor, checksChanges = false, setup, person } = this.seating;
    if (name === setup.person?.side) return script ? undefined : person;
    if (code)
      return !script || script.asksModules ? new OwnPlayer(code, supervisor, checksChanges) : undefined;
    if (player === undefined || script) return undefined;
    const playouts = playoutsOf(player);
    return playouts ? new Mcts(playouts) : new Greedy();
  }

  private ask(side: number, options: readonly unknown[], name: string | undefined): number {
    const { picks, seating } = this;
    const player = this.players[side];
    checkOptions(options);
    const pick = player
      ? this.askPlayer(player, side, options, name)
      : seating.script
        ? this.scripted(seating.script, options.length)
        : this.streamOf(side).below(options.length);
    if (!(pick < options.length)) throw new Unrepeatable();
    // Each call of a player has its own time limit, so that would not stop an endless turn.
    if ((picks?.push(pick) ?? 0) - this.picksBeforeTurn > LIMITS.choices) {
      throw new Error(`that is past the limit of ${grouped(LIMITS.choices)} choices in a turn`);
    }
    seating.onChoice?.(side, options, name, pick);
    return pick;
  }

  private scripted({ picks, asksModules }: Script, options: number): number {
    const pick = picks[this.picks?.length ?? 0];
    // A module may have left the script. That is no fault of the game's, and shows when the two runs are compared.
    return pick < options || !asksModules ? pick : 0;
  }

  private askPlayer(
    player: Player,
    side: number,
    options: readonly unknown[],
    name: string | undefined,
  ): number {
    const { position } = this;
    const decision = this.decisionFor(side, options, name);
    const pick = position.look('by a player, or from within a playout', () => player.choose(decision));
    this.seating.supervisor.enter(position.run.turn);
    return pick;
  }

  private decisionFor(side: number, options: readonly unknown[], name: string | undefined): Decision {
    const { position, seating } = this;
    const lookAhead = this.lookAhead as LookAhead;
    const { turn } = position.run;
    const chance = this.streamOf(side);
    const lastTurn = Math.min(turn + seating.horizon - 1, seating.setup.turns ?? Infinity);
    const common = new Chance(() => chance.fraction());
    return {
      side,
      options,
      name,
      chance,
      position,
      playOut: (policy) => lookAhead.play({ side, seeds: chance, policy, lastTurn, isTimed: true }),
      tryOption(index, isTimed) {
        const policy: Policy = {
          pick(asked, offered) {
            if (asked !== side) return lookAhead.atRandom(offered);
            if (offered.length !== options.length) throw new Unrepeatable();
            return index;
          },
          advance: () => false,
        };
        return lookAhead.play({ side, seeds: common.clone(), policy, lastTurn: turn, isTimed });
      },
      scoreOf: (copy, whose) => lookAhead.scoreOf(copy, whose),
      winnerOf: (copy) => (position.winner === NOBODY ? copy.winner : NOBODY),
    };
  }

  private streamOf(side: number): Chance {
    const { setup, streamOf } = this.seating;
    if (!streamOf) throw new Error("a side cannot choose without the run's streams");
    this.streams[side] ??= new Chance(streamOf(setup.species[side].name));
    return this.streams[side];
  }
}

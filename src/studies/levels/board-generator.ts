import seedrandom from 'seedrandom';
import { areaOf, squaresIn } from '../../experiment/boards/areas.js';
import { type Dealer, dealerFor } from '../../experiment/boards/dealer.js';
import { readLevel } from '../../experiment/boards/loaded-levels.js';
import { startsOn } from '../../experiment/boards/populated.js';
import { below } from '../../experiment/boards/source.js';
import { zoneOf } from '../../experiment/boards/zoned.js';
import type { Scenario } from '../../experiment/scenario.js';
import { type Board, creatureAt, facingOf, speciesOf, squareOf } from '../../games/board.js';
import type { Random } from '../../games/game.js';

/** A variation moves 1, 2, 4… creatures, up to this share of them. */
const MOST_CHANGED = 0.2;

/** Makes boards that the scenario could have dealt: fresh ones, and variations of others. */
export class BoardGenerator {
  private readonly dealer: Dealer;
  private readonly random: Random;
  /** By species: the squares that it may be dealt onto. */
  private readonly starts: Int32Array[];
  /** The squares of the creatures that a map comes with, which stay where they are. */
  private readonly fixed: ReadonlySet<number>;
  private dealt = 0;

  /** The scenario has no jitter, and at most one loaded board. */
  constructor(private readonly scenario: Scenario) {
    const { game, board, species, seed, levels } = scenario;
    const map = levels?.byIndex[0];
    this.dealer = dealerFor(scenario);
    this.random = seedrandom.tychei(`${seed}/levels`);
    this.starts = map
      ? startsOn(map, scenario)
      : species.map(({ name }) => squaresIn(areaOf(zoneOf(board.zones ?? {}, name), board), board.columns));
    this.fixed = new Set(map && readLevel(map, species, game).creatures.map(squareOf));
  }

  draw(): Board {
    return copyOf(this.dealer(++this.dealt).board);
  }

  vary(parent: Board): Board {
    const board = copyOf(parent);
    const movable = [...board.creatures.keys()].filter(
      (index) => !this.fixed.has(squareOf(board.creatures[index])),
    );
    if (movable.length === 0) return this.draw();
    const doublings = 32 - Math.clz32(Math.ceil(MOST_CHANGED * movable.length));
    for (let left = 1 << below(doublings, this.random); left > 0; left--) {
      this.move(board, movable[below(movable.length, this.random)]);
    }
    return board;
  }

  /** Sends a creature to one of its starts. A creature there takes its place, and so does terrain that was dealt. */
  private move({ creatures, terrain }: Board, index: number): void {
    const { random, starts, scenario } = this;
    const [species, from] = [speciesOf(creatures[index]), squareOf(creatures[index])];
    const to = starts[species][below(starts[species].length, random)];
    const other = creatures.findIndex((creature) => squareOf(creature) === to);
    if (other >= 0) {
      if (!starts[speciesOf(creatures[other])].includes(from)) return;
      creatures[other] = creatureAt(from, speciesOf(creatures[other]), facingOf(creatures[other]));
    }
    if (terrain && !scenario.levels) [terrain[from], terrain[to]] = [terrain[to], 0];
    creatures[index] = creatureAt(to, species, scenario.game.drawFacing(random));
  }
}

/** What stands on each square, facings aside. */
export function layoutOf({ rows, columns, creatures, terrain }: Board): Int8Array {
  const layout = new Int8Array(terrain ?? new Uint8Array(rows * columns));
  for (const creature of creatures) layout[squareOf(creature)] = -1 - speciesOf(creature);
  return layout;
}

/** In how many squares two layouts differ. */
export function difference(a: Int8Array, b: Int8Array): number {
  let squares = 0;
  for (let square = 0; square < a.length; square++) if (a[square] !== b[square]) squares++;
  return squares;
}

function copyOf(board: Board): Board {
  return { ...board, creatures: board.creatures.slice(), terrain: board.terrain?.slice() };
}

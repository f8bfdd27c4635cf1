import seedrandom from 'seedrandom';
import { type Area, areaOf, holds, sizeOf, squareIn } from '../../experiment/boards/areas.js';
import { type Dealer, dealerFor } from '../../experiment/boards/dealer.js';
import { below } from '../../experiment/boards/source.js';
import type { Scenario } from '../../experiment/scenario.js';
import { type Board, creatureAt, facingOf, speciesOf, squareOf } from '../../games/board.js';
import type { Random } from '../../games/game.js';

/** A variation moves 1, 2, 4… creatures, up to this share of them. */
const MOST_CHANGED = 0.2;

/** Makes boards that the scenario could have dealt: fresh ones, and variations of others. */
export class BoardGenerator {
  private readonly dealer: Dealer;
  private readonly random: Random;
  /** By species. */
  private readonly zones: Area[];
  private dealt = 0;

  constructor(private readonly scenario: Scenario) {
    const { board, species, seed } = scenario;
    const zones = new Map(Object.entries(board.zones ?? {}));
    this.dealer = dealerFor(scenario);
    this.random = seedrandom.tychei(`${seed}/levels`);
    this.zones = species.map(({ name }) => areaOf(zones.get(name), board));
  }

  draw(): Board {
    return copyOf(this.dealer(++this.dealt).board);
  }

  vary(parent: Board): Board {
    const board = copyOf(parent);
    if (board.creatures.length === 0) return this.draw();
    const doublings = 32 - Math.clz32(Math.ceil(MOST_CHANGED * board.creatures.length));
    for (let left = 1 << below(doublings, this.random); left > 0; left--) this.change(board);
    return board;
  }

  /** Sends a creature to a square of its zone. Whatever was there, creature or terrain, takes its place. */
  private change({ creatures, terrain, columns }: Board): void {
    const { random, zones } = this;
    const index = below(creatures.length, random);
    const [species, from] = [speciesOf(creatures[index]), squareOf(creatures[index])];
    const to = squareIn(zones[species], below(sizeOf(zones[species]), random), columns);
    const other = creatures.findIndex((creature) => squareOf(creature) === to);
    if (other >= 0) {
      if (!holds(zones[speciesOf(creatures[other])], from, columns)) return;
      creatures[other] = creatureAt(from, speciesOf(creatures[other]), facingOf(creatures[other]));
    }
    if (terrain) [terrain[from], terrain[to]] = [terrain[to], 0];
    creatures[index] = creatureAt(to, species, this.scenario.game.drawFacing(random));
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

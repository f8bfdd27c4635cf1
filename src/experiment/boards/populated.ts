import { creatureAt, type Size, squareOf } from '../../games/board.js';
import type { Game, Random, SpeciesEntry } from '../../games/game.js';
import { counted, grouped, quoted } from '../../input/words.js';
import type { BoardSettings, Levels, LoadedBoard } from '../spec.js';
import { type Area, areaOf, squaresIn } from './areas.js';
import { levelOf, readLevel } from './loaded-levels.js';
import { type Ground, overflowOf, placerOf } from './placer.js';
import { type BoardFault, type BoardSource, type Shape, squaresFor } from './source.js';
import { type Crowd, crowdsOf, namesOf, speciesOfEach, zoneOf, zoneOutside } from './zoned.js';

/** A square's kind is as in `Board.terrain`, or this if a creature is drawn on it. */
const TAKEN = 255;
const BARE = 0;

export interface Populating {
  readonly game: Game;
  readonly species: readonly SpeciesEntry[];
  readonly board: BoardSettings;
}

/** The crowds that go on one kind of square. They never meet those of another. */
interface Group {
  readonly kind: number;
  readonly crowds: readonly Crowd[];
  readonly ground: Ground;
}

/** Kept for each board, since every scenario of a sweep asks for its room. */
const surveys = new WeakMap<LoadedBoard, { kinds: Uint8Array; room: Map<string, number> }>();

/** Whether `board.population` has anything to deal. */
export function hasPopulation({ population = {} }: BoardSettings): boolean {
  return Object.values(population).some((amount) => Number.parseFloat(String(amount)) > 0);
}

/** How many creatures are dealt onto a board of this size. */
export function dealtOnto(size: Size, { population = {} }: BoardSettings): number {
  return Object.values(population).reduce<number>((sum, amount) => sum + squaresFor(amount, size), 0);
}

/** Deals `board.population` onto each loaded board: on bare squares without a creature, or on a species' terrain. */
export function populated(source: BoardSource, levels: Levels, setting: Populating): BoardSource {
  const { board, species } = setting;
  const filled = (shape: Shape): Shape => ({
    ...shape,
    creatures: shape.creatures + dealtOnto(shape, board),
  });
  const wanted = species.flatMap(({ name }) => {
    const amount = board.population?.[name];
    return amount ? [[name, amount, zoneOf(board.zones ?? {}, name)]] : [];
  });
  return {
    ...source,
    hasChance: true,
    fingerprint: () => [...source.fingerprint(), 'population', wanted],
    shapeOf: (run) => filled(source.shapeOf(run)),
    shapes: () => source.shapes().map(filled),
    fault() {
      for (const level of Object.values(levels.byIndex)) {
        const fault = faultOn(level, setting);
        if (fault) return fault;
      }
      return undefined;
    },
    open() {
      const deal = source.open();
      const dealers = new Map<LoadedBoard, (random: Random) => Int32Array>();
      return (run, random) => {
        const [level, drawn] = [levelOf(levels, run), deal(run, random)];
        const dealer = dealers.get(level) ?? dealerOnto(level, drawn.creatures, setting);
        dealers.set(level, dealer);
        return { ...drawn, creatures: dealer(random) };
      };
    },
  };
}

/** By species: the squares of a loaded board that it may be dealt onto. */
export function startsOn(level: LoadedBoard, setting: Populating): Int32Array[] {
  return setting.species.map(({ name }) =>
    groundOf(level, kindFor(name, setting), setting).squaresIn(areaOf(zoneOf(areasOf(setting), name), level)),
  );
}

/** The creatures come in reading order, as they would from a file of that board. */
function dealerOnto(
  level: LoadedBoard,
  drawn: Int32Array,
  setting: Populating,
): (random: Random) => Int32Array {
  const groups = groupsOn(level, setting);
  const species = speciesOfEach(groups.flatMap(({ crowds }) => crowds));
  const creatures = new Int32Array(species.length + drawn.length);
  let placed = 0;
  const parts = groups.map(({ crowds, ground }) => {
    const start = placed;
    for (const { count } of crowds) placed += count;
    return { place: placerOf(crowds, ground), squares: creatures.subarray(start, placed) };
  });
  return (random) => {
    for (const { place, squares } of parts) place(squares, random);
    for (let index = 0; index < species.length; index++) {
      creatures[index] = creatureAt(creatures[index], species[index], setting.game.drawFacing(random));
    }
    creatures.set(drawn, species.length);
    return creatures.sort();
  };
}

function faultOn(level: LoadedBoard, setting: Populating): BoardFault | undefined {
  for (const { kind, crowds, ground } of groupsOn(level, setting)) {
    const outside = zoneOutside(crowds, level, `, the size of ${quoted(level.name)}`);
    if (outside) return outside;
    const overflow = overflowOf(crowds, ground);
    if (!overflow) continue;
    const { crowded, creatures, room } = overflow;
    const isZoned = crowded.every(({ name }) => zoneOf(areasOf(setting), name));
    const where = kind === BARE ? '' : ` of ${setting.game.terrain[kind - 1].name}`;
    const zones = isZoned ? ` for ${crowded.length > 1 ? 'their zones' : 'its zone'}` : '';
    return {
      path: ['board', 'population', crowded[0].name],
      problem: `puts ${grouped(creatures)} of ${namesOf(crowded)} on ${quoted(level.name)}, which has ${counted(room, 'free square')}${where}${zones}`,
      hint:
        kind === BARE && setting.game.terrain.length > 0
          ? 'A free square has no creature and no terrain. Place fewer creatures, or name their terrain under `board.zones`.'
          : 'Place fewer creatures, or give them more room.',
    };
  }
  return undefined;
}

/** Bare squares first, and then the terrain in the game's order. */
function groupsOn(level: LoadedBoard, setting: Populating): Group[] {
  const { species, board } = setting;
  const counts = species.map(({ name }) => ({
    name,
    count: squaresFor(board.population?.[name] ?? 0, level),
  }));
  const all = crowdsOf({ ...level, crowds: counts }, areasOf(setting));
  const kinds = [...new Set(all.map(({ name }) => kindFor(name, setting)))].sort((a, b) => a - b);
  return kinds.map((kind) => ({
    kind,
    crowds: all.filter(({ name }) => kindFor(name, setting) === kind),
    ground: groundOf(level, kind, setting),
  }));
}

function kindFor(species: string, { game, board }: Populating): number {
  return 1 + game.terrain.findIndex(({ name }) => name === zoneOf(board.zones ?? {}, species));
}

/** The zones that name no terrain. A terrain may be called `top`. */
function areasOf(setting: Populating): NonNullable<BoardSettings['zones']> {
  const zones = Object.entries(setting.board.zones ?? {});
  return Object.fromEntries(zones.filter(([name]) => kindFor(name, setting) === BARE));
}

function groundOf(level: LoadedBoard, kind: number, { game, species }: Populating): Ground {
  const { rows, columns } = level;
  let survey = surveys.get(level);
  if (!survey) {
    const { terrain, creatures } = readLevel(level, species, game);
    survey = { kinds: terrain ?? new Uint8Array(rows * columns), room: new Map() };
    for (const creature of creatures) survey.kinds[squareOf(creature)] = TAKEN;
    surveys.set(level, survey);
  }
  const { kinds, room } = survey;
  const free = (area: Area): Int32Array =>
    squaresIn(area, columns).filter((square) => kinds[square] === kind);
  function roomIn(area: Area): number {
    const key = [kind, area.top, area.bottom, area.left, area.right].join();
    if (!room.has(key)) room.set(key, free(area).length);
    return room.get(key) as number;
  }
  return { rows, columns, roomIn, squaresIn: free };
}

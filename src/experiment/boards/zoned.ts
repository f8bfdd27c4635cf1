import { creatureAt, describeSize, type Size } from '../../games/board.js';
import { grouped, listed, quoted } from '../../input/words.js';
import type { Zone } from '../spec.js';
import { areaOf, type Claim, contains, sizeOf, squaresIn } from './areas.js';
import { type Ground, overflowOf, placerOf } from './placer.js';
import { type Placement, scattered } from './scattered.js';
import type { BoardFault, BoardSource } from './source.js';

export type Zones = Readonly<Record<string, Zone>>;

export interface Crowd extends Claim {
  readonly name: string;
  readonly species: number;
}

/** Creatures on distinct squares, each in its species' zone, with every such placement as likely as any other. */
export function zoned(placement: Placement, zones: Zones): BoardSource {
  const { rows, columns, drawFacing } = placement;
  const anywhere = scattered(placement);
  const crowds = crowdsOf(placement, zones);
  const ground: Ground = { rows, columns, roomIn: sizeOf, squaresIn: (area) => squaresIn(area, columns) };
  return {
    ...anywhere,
    fingerprint: () => [...anywhere.fingerprint(), crowds.map(({ name, area }) => [name, area])],
    fault: () => anywhere.fault() ?? zoneOutside(crowds, placement) ?? crowding(crowds, ground),
    open() {
      const place = placerOf(crowds, ground);
      const kinds = speciesOfEach(crowds);
      const board = { rows, columns, creatures: new Int32Array(kinds.length) };
      return (_, random) => {
        const { creatures } = board;
        place(creatures, random);
        for (let index = 0; index < creatures.length; index++) {
          creatures[index] = creatureAt(creatures[index], kinds[index], drawFacing(random));
        }
        return board;
      };
    },
  };
}

export function zoneOf(zones: Zones, name: string): Zone | undefined {
  return Object.hasOwn(zones, name) ? zones[name] : undefined;
}

/** Those that have creatures, in the order in which they are dealt. */
export function crowdsOf(placement: Omit<Placement, 'drawFacing'>, zones: Zones): Crowd[] {
  return placement.crowds
    .map(({ name, count }, species) => ({
      name,
      count,
      species,
      area: areaOf(zoneOf(zones, name), placement),
    }))
    .filter(({ count }) => count > 0)
    .sort((a, b) => sizeOf(a.area) - sizeOf(b.area));
}

/** For each creature, crowd after crowd. */
export function speciesOfEach(crowds: readonly Crowd[]): number[] {
  return crowds.flatMap(({ species, count }) => new Array<number>(count).fill(species));
}

export function namesOf(crowds: readonly Crowd[]): string {
  return listed(
    crowds.map(({ name }) => quoted(name)),
    'and',
  );
}

export function zoneOutside(crowds: readonly Crowd[], size: Size, of = ''): BoardFault | undefined {
  const outside = crowds.find(({ area }) => !contains(areaOf(undefined, size), area));
  return (
    outside && {
      path: ['board', 'zones', outside.name],
      problem: `has a zone for ${quoted(outside.name)} that reaches outside ${describeSize(size)}${of}`,
      hint: 'Rows and columns count from 0.',
    }
  );
}

function crowding(crowds: readonly Crowd[], ground: Ground): BoardFault | undefined {
  const overflow = overflowOf(crowds, ground);
  if (!overflow) return undefined;
  const { crowded, creatures, room } = overflow;
  return {
    path: ['board', 'zones', crowded[0].name],
    problem: `puts ${grouped(creatures)} of ${namesOf(crowded)} on the ${grouped(room)} squares of ${crowded.length > 1 ? 'their zones' : 'its zone'}`,
    hint: 'Place fewer creatures, or make the zones larger.',
  };
}

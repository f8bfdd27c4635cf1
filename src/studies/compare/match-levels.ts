import { memoised } from '../../experiment/memoise.js';
import type { Scenario } from '../../experiment/scenario.js';
import type { Levels, LoadedBoard } from '../../experiment/spec.js';
import type { Sides } from './match-scenarios.js';

/** A level's index on each side. */
export interface LevelMatch extends Sides<number> {
  readonly isEdited: boolean;
}

export interface LevelMatching {
  /** In A's order. */
  readonly matches: readonly LevelMatch[];
  /** Of those that only one side has, and of those that were edited. */
  readonly names: Sides<readonly string[]> & { readonly edited: readonly string[] };
  /** Whether every level has its match in the same place, so that runs with one number are on matching levels. */
  readonly isAligned: boolean;
}

const matchLists = memoised((a: Levels['byIndex']) =>
  memoised((b: Levels['byIndex']) => matchBoards(Object.values(a), Object.values(b))),
);

/** Undefined unless both sides load levels, and have some in common. */
export function matchLevels({ levels: a }: Scenario, { levels: b }: Scenario): LevelMatching | undefined {
  if (!a || !b) return undefined;
  const matching = matchLists(a.byIndex)(b.byIndex);
  return matching.matches.length > 0 ? matching : undefined;
}

/** First the same board under the same name, then under another, and last an edited board under the same name. */
function matchBoards(a: readonly LoadedBoard[], b: readonly LoadedBoard[]): LevelMatching {
  const contentsOf = ({ rows, columns, text }: LoadedBoard): string => `${rows} ${columns} ${text}`;
  const nameOf = ({ name }: LoadedBoard): string => name.slice(name.lastIndexOf('/') + 1);
  const keys = [
    (board: LoadedBoard) => `${board.name}\n${contentsOf(board)}`,
    (board: LoadedBoard) => `${nameOf(board)}\n${contentsOf(board)}`,
    contentsOf,
    ({ name }: LoadedBoard) => name,
    nameOf,
  ];
  const [freeA, freeB] = [new Set(a.keys()), new Set(b.keys())];
  const matches: LevelMatch[] = [];
  for (const keyOf of keys) {
    const waiting = new Map<string, number[]>();
    for (const index of [...freeB].reverse()) {
      if (!waiting.get(keyOf(b[index]))?.push(index)) waiting.set(keyOf(b[index]), [index]);
    }
    for (const index of freeA) {
      const other = waiting.get(keyOf(a[index]))?.pop();
      if (other === undefined) continue;
      matches.push({ a: index, b: other, isEdited: contentsOf(a[index]) !== contentsOf(b[other]) });
      freeA.delete(index);
      freeB.delete(other);
    }
  }
  matches.sort((x, y) => x.a - y.a);
  return {
    matches,
    names: {
      a: [...freeA].map((index) => a[index].name),
      b: [...freeB].map((index) => b[index].name),
      edited: matches.flatMap((match) => (match.isEdited ? a[match.a].name : [])),
    },
    isAligned: freeA.size + freeB.size === 0 && matches.every((match) => match.a === match.b),
  };
}

import fc from 'fast-check';
import seedrandom from 'seedrandom';
import { describe, expect, test } from 'vitest';
import { lengthOf } from '../../src/games/breeder.js';
import { darwinBreeder, programOf } from '../../src/games/darwin/breeding/index.js';
import { mutate } from '../../src/games/darwin/breeding/mutations.js';
import { inventTable } from '../../src/games/darwin/breeding/random-table.js';
import { Rng } from '../../src/games/darwin/breeding/rng.js';
import { tableOf } from '../../src/games/darwin/breeding/state-table.js';
import { BUILT_IN_SPECIES } from '../../src/games/darwin/built-in-species.js';
import { AHEADS, isAction, writeProgram } from '../../src/games/darwin/instructions.js';
import { findFault } from '../../src/games/darwin/program-check.js';
import { readSpecies } from '../../src/games/darwin/species-file.js';
import { soundProgram } from '../support/arbitraries.js';

const read = (text) => readSpecies({ name: 'species.txt', text });

const bredTable = fc.tuple(fc.nat(), fc.nat(40)).map(([seed, mutations]) => {
  const rng = new Rng(seedrandom(String(seed)));
  const table = inventTable(rng);
  for (let count = 0; count < mutations; count++) mutate(table, rng);
  return table;
});

const sights = fc.array(fc.nat(3), { minLength: 6, maxLength: 12 });

// Each of these says where one step leads: to an action and a place, or to either of two places.
const stepOfProgram = (program) => (line, ahead) => {
  const { operation, target } = program[line];
  if (isAction(operation)) return { action: operation, next: line + 1 };
  if (operation === 'if_random') return { either: [target, line + 1] };
  return { either: [operation === 'go' || operation === `if_${AHEADS[ahead]}` ? target : line + 1] };
};
const stepOfTable = (table) => (place, ahead) => {
  if (typeof place === 'number') return { either: [table[place][ahead]] };
  return 'action' in place ? place : { either: [place.heads, place.tails] };
};

/** The chance of each series of visible effects, for a creature that meets these sights. */
function chances(step, aheads) {
  const add = (map, key, chance) => map.set(key, (map.get(key) ?? 0) + chance);
  let histories = new Map([['', new Map([[0, 1]])]]);
  for (const ahead of aheads) {
    const later = new Map();
    for (let [history, places] of histories) {
      while (places.size > 0) {
        const pending = new Map();
        for (const [place, chance] of places) {
          const { action, next, either = [] } = step(place, ahead);
          if (chance > 1e-14) for (const way of either) add(pending, way, chance / either.length);
          if (!action) continue;
          const isIdle = { hop: AHEADS[ahead] !== 'empty', infect: AHEADS[ahead] !== 'enemy' }[action];
          const key = history + (isIdle ? '-' : action[0]);
          later.set(key, add(later.get(key) ?? new Map(), next, chance));
        }
        places = pending;
      }
    }
    histories = new Map([...later].sort().slice(0, 30));
  }
  return [...histories].map(([history, places]) => [history, [...places.values()].reduce((a, b) => a + b)]);
}

function expectSamePlay(step, other, aheads) {
  const expected = chances(other, aheads).map(([history, chance]) => [history, expect.closeTo(chance, 8)]);
  expect(chances(step, aheads)).toEqual(expected);
}

/** The lines that a creature can run, and the ways that it can leave them. */
function waysTaken(program) {
  const seen = new Set(AHEADS.map((_, ahead) => `0 ${ahead}`));
  const ways = program.map(() => new Set());
  for (const key of seen) {
    const [line, ahead] = key.split(' ').map(Number);
    const { next, either = [next] } = stepOfProgram(program)(line, ahead);
    for (const way of either) {
      ways[line].add(way);
      for (const later of next ? AHEADS.keys() : [ahead]) seen.add(`${way} ${later}`);
    }
  }
  return ways;
}

function expectClean(program) {
  expect(findFault(program)).toBeUndefined();
  const ways = waysTaken(program);
  const past = (line) => (program[line].operation === 'go' ? program[line].target : line);
  for (const [line, { operation, target }] of program.entries()) {
    expect(operation).not.toBe('if_same');
    expect(ways[line].size).toBe(operation.startsWith('if_') ? 2 : 1);
    if (isAction(operation)) continue;
    expect(program[target].operation).not.toBe('go');
    expect(target).not.toBe(operation === 'go' ? line + 1 : past(line + 1));
  }
}

describe('a state table', () => {
  test('is written as a clean course program that plays as it does', () => {
    fc.assert(
      fc.property(bredTable, sights, (table, aheads) => {
        const program = programOf(table);
        expectClean(program);
        expectSamePlay(stepOfProgram(program), stepOfTable(table), aheads);
      }),
      { numRuns: 100 },
    );
  });

  test('holds any sound program, with its coins and if_same', () => {
    fc.assert(
      fc.property(soundProgram, sights, (text, aheads) => {
        const tidied = read(darwinBreeder.tidy(text));
        expectClean(tidied);
        expectSamePlay(stepOfProgram(tidied), stepOfProgram(read(text)), aheads);
      }),
      { numRuns: 500 },
    );
  });

  test('holds a loop of coins, and a long chain of them', () => {
    const thirds =
      '0: if_random 4\n1: if_random 0\n2: hop\n3: go 0\n4: if_random 7\n5: left\n6: go 0\n7: right\n8: go 0\n';
    const chain = [...Array(50).keys()].map((line) => ({ operation: 'if_random', target: line + 2 }));
    const ends = [{ operation: 'hop' }, { operation: 'left' }, { operation: 'go', target: 0 }];
    for (const program of [read(thirds), [...chain, ...ends]]) {
      expectSamePlay(stepOfProgram(programOf(tableOf(program))), stepOfProgram(program), [0, 0, 1, 0]);
      const random = seedrandom('coins');
      for (let child = 0; child < 20; child++)
        expectClean(read(darwinBreeder.mutate(writeProgram(program), 60, random)));
    }
  });

  test("makes none of the course's species longer, and folds a repeated one", () => {
    for (const { program } of BUILT_IN_SPECIES) {
      expect(lengthOf(darwinBreeder.tidy(program))).toBeLessThanOrEqual(lengthOf(program));
    }
    expect(darwinBreeder.tidy('0: hop\n1: go 3\n2: left\n3: hop\n4: go 0\n')).toBe('0: hop\n1: go 0\n');
  });
});

test('no bred program passes the limit on lines, however long its parent', () => {
  fc.assert(
    fc.property(bredTable, fc.integer({ min: 2, max: 30 }), fc.nat(), (table, lines, seed) => {
      const random = seedrandom(String(seed));
      const parent = writeProgram(programOf(table));
      for (const text of [darwinBreeder.mutate(parent, lines, random), darwinBreeder.invent(lines, random)]) {
        expect(lengthOf(text)).toBeLessThanOrEqual(lines);
        expectClean(read(text));
      }
    }),
    { numRuns: 40 },
  );
});

import { expect, test } from 'vitest';
import { matchupsOf } from '../../src/studies/tournament/matchups.js';
import { pairsOf } from '../../src/studies/tournament/schedule.js';
import {
  conquerorsOf,
  pairingsOf,
  scoreboardOf,
  seatsOf,
  standingsOf,
} from '../../src/studies/tournament/scoreboard.js';
import { tournamentStudy } from '../../src/studies/tournament/tournament.js';
import { tournamentWording } from '../../src/wording/tournament.js';
import { conductOnDrawn, randomFrom, shareOf } from '../support/drawn.js';
import { said } from '../support/wording.js';

function scheduleOf(count, runs) {
  const entrants = Array.from({ length: count }, (_, index) => ({ name: `s${index}`, program: 'hop\ngo 0' }));
  const conditions = { rows: 5, columns: 5, population: 1, turns: 1, runs, seed: '1' };
  return { game: 'darwin', ...conditions, entrants, skipped: [] };
}

/** `board(first, second, index)` gives the first entrant's points in a board's two games, as digits. */
async function* recordsOf(schedule, board) {
  for (const [first, second] of pairsOf(schedule)) {
    let digits = '';
    for (let index = 0; index < schedule.runs; index++) digits += board(first, second, index);
    yield digits;
  }
}

async function drawnStandings(count, runs, board) {
  const schedule = scheduleOf(count, runs);
  return standingsOf(schedule, await scoreboardOf(schedule, recordsOf(schedule, board)));
}

function drawnTournament(count, runs, board) {
  const schedule = scheduleOf(count, runs);
  const pairs = pairsOf(schedule);
  return conductOnDrawn(tournamentStudy(schedule, { files: [] }), ({ scenario }) =>
    Array.from({ length: runs }, (_, index) => board(...pairs[scenario.number - 1], index)).join(''),
  );
}

const game = (chance, random) => (random() < chance ? '2' : '0');
const coins = (random) => () => game(0.5, random) + game(0.5, random);
const sweeps = (random) => () => game(0.5, random).repeat(2);
// Two narrow wins make up for one rout.
const routs = (random) => () => (random() < 1 / 3 ? '00' : '21');
function boardsThatSuitSome(random) {
  const forms = {};
  const formOf = (entrant, board) => (forms[`${entrant} ${board}`] ??= random());
  return (first, second, board) => (formOf(first, board) > formOf(second, board) ? '22' : '00');
}

test.each([
  ['30 equal species, 100 boards', 30, 100, coins, 200],
  ['8 equal species, 1,000 boards', 8, 1000, coins, 200],
  ['30 equal species, 5 boards', 30, 5, coins, 400],
  ['10 equal species, 20 boards that each suit some', 10, 20, boardsThatSuitSome, 1000],
  ['2 equal species, 4 boards that each go one way', 2, 4, sweeps, 2000],
  ['2 equal species, 9 boards that each go one way', 2, 9, sweeps, 2000],
  ['2 equal species, 20 boards of narrow wins and routs', 2, 20, routs, 2000],
])('no ranks are separated among %s', { tags: 'long' }, async (name, count, boards, model, trials) => {
  const separated = await shareOf(name, trials, async (random) =>
    (await drawnStandings(count, boards, model(random))).some(({ best_rank }) => best_rank > 1),
  );
  expect(separated).toBeLessThanOrEqual(0.05);
});

test('among unequal species, all the ranges hold together, and nobody is wrongly first', {
  tags: 'long',
}, async () => {
  // Four tiers of five equals.
  const tierOf = (entrant) => Math.floor(entrant / 5);
  const wrong = await shareOf('20 species in four tiers, 20 boards', 400, async (random) => {
    const standings = await drawnStandings(20, 20, (first, second) => {
      const chance = 0.5 + 0.15 * (tierOf(second) - tierOf(first));
      return game(chance, random) + game(chance, random);
    });
    return standings.some(({ species, best_rank, worst_rank }) => {
      const tier = tierOf(Number(species.slice(1)));
      return best_rank > 5 * tier + 1 || worst_rank < 5 * tier + 5;
    });
  });
  expect(wrong).toBeLessThanOrEqual(0.05);
});

test('a winner is not said to lose to one of 19 entrants that it equals head to head', {
  tags: 'long',
}, async () => {
  const schedule = scheduleOf(20, 30);
  const wrong = await shareOf('loses to one of 19 equals, 30 boards', 400, async (random) => {
    const scoreboard = await scoreboardOf(schedule, recordsOf(schedule, sweeps(random)));
    return conquerorsOf('s7', schedule, scoreboard).length > 0;
  });
  expect(wrong).toBeLessThanOrEqual(0.05);
});

test('on 20 boards, the best of 71 species is placed within a few ranks', async () => {
  const random = randomFrom(1);
  const [best] = await drawnStandings(71, 20, (first, second) => {
    const chance = 1 / (1 + Math.exp((first - second) / 4));
    return game(chance, random) + game(chance, random);
  });
  expect(best.worst_rank).toBeLessThanOrEqual(6);
  expect(best.score.value - best.score.low).toBeLessThan(0.03);
});

test('the interval of a score covers, for a species that seldom loses to any of 29 others', {
  tags: 'long',
}, async () => {
  const missed = await shareOf(
    'score of a species that loses 2% of boards, 10 boards',
    500,
    async (random) => {
      const [{ score }] = await drawnStandings(30, 10, (first) =>
        first > 0 ? '11' : game(0.98, random).repeat(2),
      );
      return score.low > 0.98 || score.high < 0.98;
    },
  );
  expect(missed).toBeLessThanOrEqual(0.05);
});

test('a clear winner that loses to another entrant says so', async () => {
  const beaten = await drawnTournament(6, 100, (first, second) =>
    first === 0 && second === 5 ? '00' : first === 0 ? '22' : '11',
  );
  expect(said(tournamentWording(beaten))).toMatch(/^s0 is first.* loses to s5\b.*\b200\b/);
  const edged = await drawnTournament(6, 100, (first, second, board) =>
    first > 0 ? '11' : second < 5 ? '22' : board < 49 ? '22' : '00',
  );
  expect(said(tournamentWording(edged))).toMatch(/in these games .* s5\b.*\b102\b.*\b98\b/);
});

test('a tie for first names those who share it, or counts them if they are many', async () => {
  const tieOf = async (count) =>
    said(
      tournamentWording(
        await drawnTournament(count + 1, 100, (_, second) => (second === count ? '22' : '11')),
      ),
    );
  expect(await tieOf(3)).toMatch(/s0, s1 and s2 tie\b.*\b6(6\.7|7)%/);
  expect(await tieOf(20)).toMatch(/s0, .* 17 others tie\b/);
});

test('a matchup has games to watch, from either side', async () => {
  const schedule = scheduleOf(2, 5);
  const boards = ['02', '20', '22', '22', '12'];
  const pairings = pairingsOf(
    schedule,
    await scoreboardOf(
      schedule,
      recordsOf(schedule, (_, __, board) => boards[board]),
    ),
  );
  expect(matchupsOf('s0', pairings)).toMatchObject([{ wins: 7, typical_run: 5, win_run: 5, loss_run: 1 }]);
  expect(matchupsOf('s1', pairings)).toMatchObject([
    { opponent: 's0', wins: 2, score: { value: 0.25 }, typical_run: 5, win_run: 1, loss_run: 5 },
  ]);
});

async function drawnSeat(count, runs, board) {
  const schedule = scheduleOf(count, runs);
  return seatsOf(['a', 'b'], await scoreboardOf(schedule, recordsOf(schedule, board))).a;
}

/** All of a board's games go to one seat, as they do between equal players in a game of luck. */
function boardsThatSuitASeat(chance, random) {
  const games = [];
  return (_, __, board) => (games[board] ??= random() < chance ? '20' : '02');
}

test.each([
  ['6 players, 4 boards that each go to one seat', 6, 4, 0.5],
  ['6 players, 17 boards that each go to one seat', 6, 17, 0.5],
  ['6 players, 100 boards that each go to one seat', 6, 100, 0.5],
  ['2 players, 30 boards, of which one seat takes 95%', 2, 30, 0.95],
])("a seat's interval covers, with %s", { tags: 'long' }, async (name, count, boards, chance) => {
  const missed = await shareOf(name, 2000, async (random) => {
    const { low, high } = await drawnSeat(count, boards, boardsThatSuitASeat(chance, random));
    return low > chance || high < chance;
  });
  expect(missed).toBeLessThanOrEqual(0.05);
});

test("more pairings narrow a seat's interval only as far as their games differ", async () => {
  const widthOf = async (count, board) => {
    const { low, high } = await drawnSeat(count, 100, board);
    return high - low;
  };
  const alike = await widthOf(2, boardsThatSuitASeat(0.5, randomFrom(1)));
  expect(await widthOf(10, boardsThatSuitASeat(0.5, randomFrom(1)))).toBeCloseTo(alike, 10);
  expect(await widthOf(10, coins(randomFrom(1)))).toBeLessThan(alike / 3);
});

import seedrandom from 'seedrandom';
import { type Breeder, lengthOf } from '../../games/breeder.js';
import type { Random } from '../../games/game.js';
import type { Interval } from '../../stats/intervals.js';
import { GAMES_PER_BOARD } from '../../store/duels-csv.js';
import type { Arena, Bout } from './arena.js';
import type { Brief } from './brief.js';
import { type Floor, type Race, runRace } from './race.js';
import { Rota } from './rota.js';
import { pointsOfLeads, scoreOf } from './scores.js';

/** Shares of the search's games. The rest go to the later generations. */
const FIRST_GENERATION_SHARE = 0.18;
const FINAL_SHARE = 0.12;
const FLOORS_SHARE = 0.01;
const MEASURING_SHARE = 0.04;
/** With more than two opponents it is less, since they are a varied field themselves. */
const MOST_SPARRING_SHARE = 1 / 3;

/** With more opponents, a race has too few games against each to tell how a program does against it. */
const MOST_WITH_FLOORS = 4;
const CLEAR_WIN: Floor = { score: 0.55, penalty: 3 };
const SURE_WIN: Floor = { score: 0.93, penalty: 12 };
const NEARLY_SURE_WIN = 0.85;

const PARENTS = 4;
const GAMES_PER_FOUNDER = 40;
const GAMES_PER_CHILD = 64;
const MOST_ENTRANTS = 10_000;
const MOST_GENERATIONS = 500;
/** Shorter bouts would cost more to hand out than to play. */
const BOARDS_PER_BOUT = 4;
/** Under a tight limit on lines there may be few programs left to find. */
const TRIES_PER_ENTRANT = 10;

export interface Generation {
  /** From 1. */
  readonly generation: number;
  /** Of the whole search so far. */
  readonly games: number;
  /** Of its best program, whose score is from boards that played no part in choosing it. */
  readonly lines: number;
  readonly score: Interval;
}

export interface Found {
  readonly best: string;
  readonly generations: readonly Generation[];
}

/** Breeds generation after generation from the best few programs, and then holds a final among their champions. */
export class Search {
  private readonly random: Random;
  private readonly opponents: Rota;
  private readonly partners: Rota;
  /** Apart from `opponents`, so that each of the two goes round evenly. */
  private readonly examiners: Rota;
  private readonly floors = new Map<string, Floor>();

  constructor(
    private readonly breeder: Breeder,
    private readonly brief: Brief,
    private readonly arena: Arena,
  ) {
    const programs = brief.opponents.map(({ program }) => program);
    this.random = seedrandom.tychei(`${brief.seed}/breeding`);
    this.opponents = new Rota(programs, this.random);
    this.examiners = new Rota(programs, this.random);
    this.partners = new Rota(breeder.sparringPartners, this.random);
  }

  async run(games: number): Promise<Found> {
    const { breeder, brief, arena } = this;
    const count = Math.min(Math.max(Math.round(Math.sqrt(games) / 12), 2), MOST_GENERATIONS);
    const start = brief.start ? [breeder.tidy(brief.start)] : [];
    const champions: string[] = [];
    const generations: Generation[] = [];
    const measuringGames = (MEASURING_SHARE * games) / count;
    let parents = start;
    for (let generation = 1; generation <= count; generation++) {
      const gamesLeft = (1 - FINAL_SHARE) * games - arena.games;
      parents = await (parents.length === 0
        ? this.found(FIRST_GENERATION_SHARE * games)
        : this.breed(parents, gamesLeft / (count + 1 - generation) - measuringGames));
      const [champion] = parents;
      const score = await this.measure(champion, measuringGames);
      if (generation === 1) await this.setFloors(parents, FLOORS_SHARE * games);
      champions.push(champion);
      generations.push({ generation, games: arena.games, lines: lengthOf(champion), score });
    }
    return { best: await this.final([...champions, ...parents], start, games - arena.games), generations };
  }

  private found(games: number): Promise<string[]> {
    const invent = (): string => this.breeder.invent(this.brief.lines, this.random);
    return this.select(distinct(games / GAMES_PER_FOUNDER, invent, []), [], games);
  }

  private breed(parents: readonly string[], games: number): Promise<string[]> {
    const { breeder, brief, random } = this;
    // The better parents have more children.
    const parent = (): string => parents[Math.floor(random() * random() * parents.length)];
    const child = (): string => breeder.mutate(parent(), brief.lines, random);
    return this.select(distinct(games / GAMES_PER_CHILD, child, parents), parents, games);
  }

  private async select(entrants: string[], seeded: readonly string[], games: number): Promise<string[]> {
    const sparringShare = Math.min(1 / (1 + this.brief.opponents.length), MOST_SPARRING_SHARE);
    const lineUp = (boards: number): Bout[] => {
      const sparring = Math.floor(sparringShare * boards + this.random());
      return [...boutsFrom(this.opponents, boards - sparring), ...boutsFrom(this.partners, sparring)];
    };
    return (await this.race({ entrants, seeded, games, lineUp })).slice(0, PARENTS);
  }

  /** Against the opponents alone. The start takes part, so it is kept if nothing does better. */
  private async final(
    champions: readonly string[],
    start: readonly string[],
    games: number,
  ): Promise<string> {
    const most = Math.max(Math.floor(games / GAMES_PER_CHILD), 1);
    const entrants = [...new Set(champions)].filter((program) => !start.includes(program)).slice(-most);
    const lineUp = (boards: number): Bout[] => boutsFrom(this.opponents, boards);
    const [best] = await this.race({ entrants, seeded: start, games, lineUp });
    return best;
  }

  private race(race: Pick<Race, 'entrants' | 'seeded' | 'games' | 'lineUp'>): Promise<string[]> {
    const { lines, population } = this.brief;
    // A start that is too long can be a parent, but no more.
    const seeded = race.seeded.filter((program) => lengthOf(program) <= lines);
    return runRace(this.arena, {
      ...race,
      seeded,
      finalists: PARENTS,
      floors: this.floors,
      population,
    });
  }

  /**
   * The aim is to beat every opponent, and to keep a sure win wherever one of these programs comes near it.
   * By the mean score alone, the search would trade either away.
   */
  private async setFloors(programs: readonly string[], games: number): Promise<void> {
    if (this.brief.opponents.length > MOST_WITH_FLOORS) return;
    for (const program of programs) {
      for (const { opponent, points } of await this.examine(program, games / programs.length)) {
        if (scoreOf(points).low >= NEARLY_SURE_WIN) this.floors.set(opponent, SURE_WIN);
        else if (!this.floors.has(opponent)) this.floors.set(opponent, CLEAR_WIN);
      }
    }
  }

  private async measure(program: string, games: number): Promise<Interval> {
    return scoreOf((await this.examine(program, games)).flatMap(({ points }) => points));
  }

  /** Each opponent gets as many boards or, if there are too few to go round, some get one. */
  private async examine(program: string, games: number): Promise<{ opponent: string; points: number[] }[]> {
    const { length } = this.brief.opponents;
    const wanted = Math.max(Math.round(games / GAMES_PER_BOARD), 1);
    const bouts = this.examiners.bouts(wanted < length ? wanted : wanted - (wanted % length), length);
    const [leads] = await this.arena.play([program], bouts);
    return bouts.map(({ opponent }, bout) => ({ opponent, points: pointsOfLeads(leads[bout]) }));
  }
}

function boutsFrom(rota: Rota, boards: number): Bout[] {
  return rota.bouts(boards, Math.max(Math.floor(boards / BOARDS_PER_BOUT), 2));
}

/** About `count` programs, all different and none of them `known`. */
function distinct(count: number, make: () => string, known: readonly string[]): string[] {
  const wanted = Math.min(Math.max(Math.round(count), PARENTS), MOST_ENTRANTS);
  const programs = new Set<string>();
  for (let tries = 0; programs.size < wanted && tries < TRIES_PER_ENTRANT * wanted; tries++) {
    const program = make();
    if (!known.includes(program)) programs.add(program);
  }
  return [...programs];
}

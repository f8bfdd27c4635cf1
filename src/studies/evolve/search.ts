import seedrandom from 'seedrandom';
import { type Breeder, lengthOf } from '../../games/breeder.js';
import type { Random } from '../../games/game.js';
import type { Interval } from '../../stats/intervals.js';
import { portableMath } from '../../wasm/portable-math.js';
import { type Match, type MatchRunner, OpponentRotation } from './matches.js';
import type { EvolvePlan } from './plan.js';
import { type Floor, type Race, runRace } from './race.js';
import { Validator } from './validator.js';

/** Shares of the search's games. The rest go to the later generations. */
const FIRST_GENERATION_SHARE = 0.18;
const FINAL_SHARE = 0.12;
const FLOORS_SHARE = 0.01;
const VALIDATION_SHARE = 0.04;
/** Of a race's games, against sparring partners. With more than two opponents it is less, since those are varied already. */
const MOST_SPARRING_SHARE = 1 / 3;

const PARENTS = 4;
const GAMES_PER_FOUNDER = 40;
const GAMES_PER_CHILD = 90;
const MOST_ENTRANTS = 10_000;
/** The number of generations is the cube root of the games over this. Their size grows faster, since later gains are smaller. */
const GAMES_OF_ONE_GENERATION = 16;
const MOST_GENERATIONS = 500;
/** Shorter matches would cost more to hand out than to play. */
const BOARDS_PER_MATCH = 4;
/** Under a tight limit on lines there may be few programs left to find. */
const TRIES_PER_ENTRANT = 10;

export interface Generation {
  /** Generation 0 is the start, or a random program. */
  readonly generation: number;
  /** Of the whole search so far. */
  readonly games: number;
  /** Of its best program, whose score is from boards that played no part in choosing it. */
  readonly lines: number;
  readonly score: Interval;
}

export interface EvolveSearchResult {
  readonly best: string;
  readonly generations: readonly Generation[];
}

/** Breeds generation after generation from the best few programs, and then holds a final among their champions. */
export class Search {
  private readonly random: Random;
  private readonly opponents: OpponentRotation;
  private readonly partners: OpponentRotation;
  private readonly validator: Validator;
  private floors: ReadonlyMap<string, Floor> = new Map();

  constructor(
    private readonly breeder: Breeder,
    private readonly plan: EvolvePlan,
    private readonly matchRunner: MatchRunner,
  ) {
    const programs = plan.opponents.map(({ program }) => program);
    this.random = seedrandom.tychei(`${plan.seed}/breeding`);
    this.opponents = new OpponentRotation(programs, this.random);
    this.validator = new Validator(matchRunner, new OpponentRotation(programs, this.random));
    this.partners = new OpponentRotation(breeder.sparringPartners, this.random);
  }

  async run(games: number): Promise<EvolveSearchResult> {
    const { breeder, plan, matchRunner, validator } = this;
    const count = Math.min(
      Math.max(Math.round(portableMath().cbrt(games / GAMES_OF_ONE_GENERATION)), 2),
      MOST_GENERATIONS,
    );
    const validationGames = (VALIDATION_SHARE * games) / (count + 1);
    const generations: Generation[] = [];
    const record = async (program: string): Promise<void> => {
      const score = await validator.score(program, validationGames);
      generations.push({
        generation: generations.length,
        games: matchRunner.games,
        lines: lengthOf(program),
        score,
      });
    };

    const start = plan.start === undefined ? [] : [breeder.tidy(plan.start)];
    await record(start[0] ?? this.invent());
    const champions: string[] = [];
    let parents = start;
    for (let left = count; left > 0; left--) {
      const gamesLeft = (1 - FINAL_SHARE) * games - matchRunner.games;
      parents = await (parents.length === 0
        ? this.firstGeneration(FIRST_GENERATION_SHARE * games)
        : this.breed(parents, gamesLeft / left - validationGames));
      await record(parents[0]);
      if (champions.length === 0) this.floors = await validator.floors(parents, FLOORS_SHARE * games);
      champions.push(parents[0]);
    }
    return {
      best: await this.final([...champions, ...parents], start, games - matchRunner.games),
      generations,
    };
  }

  private invent(): string {
    return this.breeder.invent(this.plan.lines, this.random);
  }

  private firstGeneration(games: number): Promise<string[]> {
    const founders = distinct(games / GAMES_PER_FOUNDER, () => this.invent(), []);
    return this.select(founders, [], games);
  }

  private breed(parents: readonly string[], games: number): Promise<string[]> {
    const { breeder, plan, random } = this;
    // The better parents have more children.
    const parent = (): string => parents[Math.floor(random() * random() * parents.length)];
    const child = (): string => breeder.mutate(parent(), plan.lines, random);
    // A small generation can see only large gains anyway, so it tries more children for its games.
    const count = Math.max(games / GAMES_PER_CHILD, Math.sqrt(Math.max(games, 0)));
    return this.select(distinct(count, child, parents), parents, games);
  }

  private async select(entrants: string[], seeded: readonly string[], games: number): Promise<string[]> {
    const sparringShare = Math.min(1 / (1 + this.plan.opponents.length), MOST_SPARRING_SHARE);
    const matchesFor = (boards: number): Match[] => {
      const sparring = Math.floor(sparringShare * boards + this.random());
      return [...matchesFrom(this.opponents, boards - sparring), ...matchesFrom(this.partners, sparring)];
    };
    return (await this.race({ entrants, seeded, games, matchesFor, floors: this.floors })).slice(0, PARENTS);
  }

  /** Against the opponents alone. The start takes part, so it is kept if nothing does better. */
  private async final(
    champions: readonly string[],
    start: readonly string[],
    games: number,
  ): Promise<string> {
    const most = Math.max(Math.floor(games / GAMES_PER_CHILD), 1);
    const entrants = [...new Set(champions)].filter((program) => !start.includes(program)).slice(-most);
    const matchesFor = (boards: number): Match[] => matchesFrom(this.opponents, boards);
    // The verdict on a start goes by the mean score, so the final must too.
    const floors = start.length > 0 ? new Map() : this.floors;
    const [best] = await this.race({ entrants, seeded: start, games, matchesFor, floors });
    return best;
  }

  private race(race: Omit<Race, 'finalists' | 'population'>): Promise<string[]> {
    const { lines, population } = this.plan;
    // A start that is too long can be a parent, but no more.
    const seeded = race.seeded.filter((program) => lengthOf(program) <= lines);
    return runRace(this.matchRunner, { ...race, seeded, finalists: PARENTS, population });
  }
}

function matchesFrom(rotation: OpponentRotation, boards: number): Match[] {
  return rotation.matches(boards, Math.max(Math.floor(boards / BOARDS_PER_MATCH), 2));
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

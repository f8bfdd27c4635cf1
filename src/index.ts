export { type BenchOptions, type BenchReport, bench } from './bench/bench.js';
export type { Experiment } from './experiment/experiment.js';
export type { ExperimentInput } from './experiment/load.js';
export type { ExperimentSettings } from './experiment/settings/written.js';
export { Ant } from './games/ants/reference/ant.js';
export { ArmyOfAnts, type Kinds } from './games/ants/reference/army-of-ants.js';
export { Beetle } from './games/ants/reference/beetle.js';
export { Creature, type Sight, type View } from './games/ants/reference/creature.js';
export type { AntsRules } from './games/ants/rules.js';
export { type Direction, EAST, NORTH, SOUTH, WEST } from './games/board.js';
export { Darwin } from './games/darwin/reference/darwin.js';
export { Species } from './games/darwin/reference/species.js';
export {
  type BySquare,
  type Choice,
  type CreatureOf,
  defineGame,
  type GameDefinition,
  type Layer,
  type Piece,
  type VocabularyOf,
  type WorldOf,
} from './games/own/define-game.js';
export { InputError } from './input/input-error.js';
export { type CompareOptions, compare } from './jobs/compare.js';
export { type FramesOptions, type ReplayFrame, replay } from './jobs/frames.js';
export type { PlayOptions } from './jobs/options.js';
export { type TraceOptions, trace } from './jobs/replay.js';
export { type PageOptions, writeReport } from './jobs/report.js';
export {
  balanceOf,
  checkExpectations,
  type Figures,
  impreciseRates,
  playExperiment,
  type RunOptions,
  runExperiment,
  scenariosAtCap,
} from './jobs/run.js';
export { type GameTournamentOptions, type TournamentOptions, tournament } from './jobs/tournament.js';
export {
  type EvolveOptions,
  evolve,
  type LevelsOptions,
  levels,
  type TuneOptions,
  tune,
} from './jobs/tune-levels-evolve.js';
export type { Progress } from './runner/driver.js';
export type { Estimate } from './stats/intervals.js';
export type { Effect, EffectFinding, Effects } from './store/effects-files.js';
export { type ListedFolder, listResults } from './store/list.js';
export {
  type BoardMeasureRow,
  type ChoiceRow,
  type MapRow,
  type MeasureRow,
  Results,
  type SeriesRow,
  type SummaryRow,
} from './store/results.js';
export type { Comparison } from './studies/compare/compare.js';
export type { Evolved } from './studies/evolve/evolve.js';
export type { Campaign, Level } from './studies/levels/campaign.js';
export type { Balance } from './studies/run/balance.js';
export type { ExpectationCheck, Gate } from './studies/run/expect.js';
export type { ImpreciseRate } from './studies/run/precision.js';
export type { GameTournament, Tournament } from './studies/tournament/tournament.js';
export type { Trace } from './studies/trace.js';
export type { Tuned } from './studies/tune/tune.js';

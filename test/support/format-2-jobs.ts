const LEAGUE = { rows: 5, columns: 5, population: 2, turns: 20 };
const RUNS = ['plain', 'measures', 'cases', 'precision', 'fractions', 'powers', 'species', 'game'];

/** The jobs whose folders test/fixtures/format-2 has, for the library of any release. */
export function jobsWith({ compare, evolve, levels, runExperiment, tournament, tune }, path) {
  const file = (name) => path(`experiments/${name}.yaml`);
  const tuning = (targets) => (options) => tune(file('measures'), { targets, runs: 60, ...options });
  const campaign = (goal) => (options) =>
    levels(file('campaign'), { ...goal, count: 2, generations: 1, ...options });
  return {
    ...Object.fromEntries(RUNS.map((name) => [name, (options) => runExperiment(file(name), options)])),
    compare: (options) => compare(path('plain'), path('precision'), options),
    tune: tuning({ 'ants.win_share': 0.5 }),
    'tune-mean': tuning({ turns_mean: '4..6' }),
    levels: campaign({ by: 'ants.win_rate', from: 0.3, to: 0.7, tolerance: 0.3 }),
    'levels-mean': campaign({ by: 'turns_mean', from: 4, to: 6, tolerance: 2 }),
    tournament: (options) => tournament(['food', 'rover', 'trap'], { ...LEAGUE, runs: 10, ...options }),
    evolve: (options) => evolve(['trap'], { ...LEAGUE, games: 100, ...options }),
  };
}

import seedrandom from 'seedrandom';

export const randomFrom = (seed) => seedrandom.tychei(String(seed));

/** Runs a study without playing: `draw(task)` makes up each task's record. */
export async function conductOnDrawn(study, draw, folder = '.') {
  const runner = {
    folder,
    runs: 0,
    write() {},
    async play(round) {
      const records = Array.from({ length: round.count }, (_, index) => {
        const task = round.task(index);
        runner.runs += task.runs;
        return draw(task);
      });
      return {
        async *[Symbol.asyncIterator]() {
          yield* records;
        },
      };
    },
  };
  return study.run(runner);
}

/** The share of trials in which `trial(random)` is true. With FIGURES=1 it is printed, as docs/methods.md has it. */
export async function shareOf(name, trials, trial) {
  const random = randomFrom(name);
  let count = 0;
  for (let index = 0; index < trials; index++) count += Number(await trial(random));
  if (process.env.FIGURES) process.stdout.write(`${name}: ${count} of ${trials}\n`);
  return count / trials;
}

/** Exact where successes or failures are few, and otherwise by the normal curve. */
export function binomial(trials, chance, random) {
  if (chance > 0.5) return trials - binomial(trials, 1 - chance, random);
  if (chance <= 0) return 0;
  const mean = trials * chance;
  if (mean > 100) {
    const normal = Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());
    return Math.round(mean + normal * Math.sqrt(mean * (1 - chance)));
  }
  const gap = () => Math.floor(Math.log(1 - random()) / Math.log(1 - chance)) + 1;
  let successes = 0;
  for (let at = gap(); at <= trials; at += gap()) successes++;
  return successes;
}

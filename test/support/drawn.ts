import seedrandom from 'seedrandom';

export const randomFrom = (seed) => seedrandom.tychei(String(seed));

/** Conducts a study without playing: `draw(task)` makes up each task's record. */
export async function conductOnDrawn(study, draw, folder = '.') {
  const conductor = {
    folder,
    runs: 0,
    write() {},
    async play(round) {
      const records = Array.from({ length: round.count }, (_, index) => {
        const task = round.task(index);
        conductor.runs += task.runs;
        return draw(task);
      });
      return {
        async *[Symbol.asyncIterator]() {
          yield* records;
        },
      };
    },
  };
  return study.conduct(conductor);
}

/** The share of trials in which `trial(random)` is true. With FIGURES=1 it is printed, as docs/claims.md has it. */
export async function shareOf(name, trials, trial) {
  const random = randomFrom(name);
  let count = 0;
  for (let index = 0; index < trials; index++) count += Number(await trial(random));
  if (process.env.FIGURES) process.stdout.write(`${name}: ${count} of ${trials}\n`);
  return count / trials;
}

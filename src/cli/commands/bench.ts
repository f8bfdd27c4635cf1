import { type BenchReport, bench, type Spread } from '../../bench/bench.js';
import { LIMITS } from '../../input/limits.js';
import { grouped } from '../../input/words.js';
import { type Command, textOption, wholeOption } from '../command.js';
import { print, printJson, warn } from '../output.js';
import { progressBar } from '../progress.js';
import { fits, table } from '../table.js';

export const command: Command = (parser) =>
  parser.command(
    'bench [experiment]',
    'Measure the engines on this machine',
    (options) =>
      options
        .positional('experiment', { describe: 'Your own, instead of the fixed workloads', type: 'string' })
        .options({
          game: textOption('Only this game'),
          engine: textOption('Only this engine, beside reference'),
          workers: wholeOption(
            '--workers',
            'The most threads to try [default: one a core]',
            1,
            LIMITS.workers,
          ),
          json: { describe: 'Print JSON, with a description of the machine', type: 'boolean' },
        }),
    async ({ experiment, game, engine, workers, json }) => {
      const bar = progressBar('measurements');
      const report = await bench({
        experiment,
        game,
        engine,
        workers,
        onMeasured: bar.show,
        onWarning: warn,
      }).finally(bar.hide);
      if (json) await printJson(report);
      else print(describe(report));
      if (!report.checksums_agree) throw new Error('the engines gave different results. Please report this.');
    },
  );

function describe({ measurements }: BenchReport): string {
  const rows = measurements.map((entry) => [
    entry.workload,
    entry.engine,
    entry.workers,
    rate(entry.boards_per_second),
    rate(entry.turns_per_second),
    entry.ratio_to_reference?.toFixed(1) ?? '-',
    entry.checksum,
  ]);
  const all = [
    ['workload', 'engine', 'workers', 'boards/s', 'board-turns/s', '× reference', 'checksum'],
    ...rows,
  ];
  const checksums = new Set(measurements.map(({ workload, checksum }) => `${checksum} for ${workload}`));
  return [
    fits(all)
      ? table(all)
      : `${table(all.map((row) => row.slice(0, -1)))}\nChecksums: ${[...checksums].join(', ')}.`,
    'Each rate is a median, ± half the range of its repeats.',
    "The ratio is in board-turns, to reference on one worker. Your own game's one engine is its reference.",
  ].join('\n');
}

function rate({ median, min, max }: Spread): string {
  const rounded = Number(median.toPrecision(3));
  const spread = median > 0 ? Math.round((50 * (max - min)) / median) : 0;
  return `${rounded < 1000 ? rounded : grouped(rounded)} ±${String(spread).padStart(2)}%`;
}

// A scenario's series and maps are held whole until it ends, so their size is checked before any play.
import { type Experiment, scenariosOf } from '../experiment/experiment.js';
import type { Scenario } from '../experiment/scenario.js';
import { InputError } from '../input/input-error.js';
import { LIMITS } from '../input/limits.js';
import { counted, grouped } from '../input/words.js';

/** Of a row in its CSV file together with its sums in curves.jsonl, on the long side. */
const BYTES_A_ROW = 400;

/** The most that their files could take. Throws `InputError` if a scenario's could not fit the memory. */
export function checkSeriesAndMaps(experiment: Experiment): number {
  const { game, output, design } = experiment;
  const [series, maps] = [game.series?.length ?? 0, game.maps?.length ?? 0];
  let rows = 0;
  for (const scenario of series + maps > 0 ? scenariosOf(experiment) : []) {
    const where = design.count > 1 ? `in scenario ${scenario.number}, ` : '';
    const points = series * (Math.ceil(scenario.turns / output.curve_every) + 1);
    const squares = maps && squaresOf(scenario);
    if (points > LIMITS.seriesPoints) {
      const every = Math.ceil(scenario.turns / (Math.floor(LIMITS.seriesPoints / series) - 1));
      throw new InputError(
        `${where}${series} series over ${counted(scenario.turns, 'turn')} could have ${grouped(points)} points, which is past the limit of ${grouped(LIMITS.seriesPoints)}`,
        {
          file: game.code?.file,
          hint: `Keep fewer turns with \`output: { curve_every: ${every} }\`, or lower \`turns\`.`,
        },
      );
    }
    if (maps * squares > LIMITS.mapSquares) {
      throw new InputError(
        `${where}${counted(maps, 'map')} of ${grouped(squares)} squares is past the limit of ${grouped(LIMITS.mapSquares)} squares in all`,
        { file: game.code?.file, hint: 'Use fewer maps, smaller boards, or fewer levels in one experiment.' },
      );
    }
    rows += points + maps * squares;
  }
  return rows * BYTES_A_ROW;
}

function squaresOf({ boards }: Scenario): number {
  let squares = 0;
  for (let run = 1; run <= boards.pass; run++)
    squares += boards.shapeOf(run).rows * boards.shapeOf(run).columns;
  return squares;
}

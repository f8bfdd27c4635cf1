import { gridPosition, inOrderOfValue, numberAt } from '../../experiment/sweep-design.js';
import { type LandscapePoint, pointOf } from './landscape.js';
import type { TunePlan } from './plan.js';
import type { SearchedScenario } from './search.js';
import { bandOf, missOf } from './targets.js';

/** How the scenarios lie around a target that none of them reaches. */
export interface Gap {
  /** Of those that can be judged. */
  readonly scenarios_are: 'below' | 'above' | 'on both sides';
  /** Whether the best finalist has a neighbour on each side in every key, so that a wider sweep is unlikely to help. */
  readonly is_inside?: true;
  /** One step of a number away from the best finalist, and on the other side of the target. */
  readonly neighbour?: LandscapePoint;
}

/** Undefined unless there is one value or range to reach, and every scenario that can be judged misses it. */
export function gapOf(plan: TunePlan, all: readonly SearchedScenario[], best: number): Gap | undefined {
  const { targets, experiment } = plan;
  const aims = targets.filter(({ extreme }) => !extreme);
  const judged = all.filter(({ evaluation }) => evaluation.verdict !== 'rarely known');
  const isMissed = judged.length > 0 && judged.every(({ evaluation }) => evaluation.verdict === 'misses');
  if (aims.length !== 1 || !isMissed) return undefined;

  const [aim] = aims;
  const figureOf = (number: number): number =>
    pointOf(plan, all[number - 1]).estimates[targets.indexOf(aim)].value ?? 0;
  const isBelow = (number: number): boolean => figureOf(number) < bandOf(aim, 0)[0];
  const isAcross = (number: number): boolean =>
    all[number - 1].evaluation.verdict === 'misses' && isBelow(number) !== isBelow(best);
  if (!judged.some(({ evaluation }) => isAcross(evaluation.number))) {
    const { blocks, dimensions } = experiment.design;
    const isInside =
      !blocks && dimensions.length > 0 && neighboursOf(plan, best).length === 2 * dimensions.length;
    return { scenarios_are: isBelow(best) ? 'below' : 'above', is_inside: isInside || undefined };
  }

  const [nearest] = (experiment.design.blocks ? [] : neighboursOf(plan, best))
    .filter(isAcross)
    .sort((a, b) => missOf(aim, figureOf(a)) - missOf(aim, figureOf(b)));
  return { scenarios_are: 'on both sides', neighbour: nearest ? pointOf(plan, all[nearest - 1]) : undefined };
}

/** In a grid. Only numbers have anything between them. */
function neighboursOf({ experiment: { design } }: TunePlan, number: number): number[] {
  const position = gridPosition(design.dimensions, number);
  const own = design.choicesOf(number);
  return design.dimensions
    .flatMap(({ values }, dimension) => {
      const order = inOrderOfValue(values);
      const place = order.indexOf(position[dimension]);
      return [order[place - 1], order[place + 1]]
        .filter((index) => index !== undefined)
        .map((index) => numberAt(design.dimensions, position.with(dimension, index)));
    })
    .filter((other) =>
      design
        .choicesOf(other)
        .every(({ value }, key) => value === own[key].value || typeof value === 'number'),
    );
}

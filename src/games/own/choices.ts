// `world.choose` and `world.chooseTogether`: they check what a game passes, and ask the run's chooser.
import { shown } from '../misuse.js';
import type { Run } from './run.js';

export function choose<Option>(
  run: Run,
  side: string,
  options: readonly Option[],
  name: string | undefined,
): Option {
  const index = checkedSide(run, side, options, name);
  return options[options.length === 1 ? 0 : run.chooser.choose(index, options, name)];
}

export function chooseTogether(
  run: Run,
  offers: Record<string, readonly unknown[]>,
  name: string | undefined,
): object {
  if (typeof offers !== 'object' || offers === null || Array.isArray(offers)) {
    throw new Error(
      `world.chooseTogether needs each side's options, as in { ants: ['stay', 'go'] }, not ${shown(offers)}`,
    );
  }
  const all = Object.entries(offers).map(([side, options]) => ({
    side,
    options,
    index: checkedSide(run, side, options, name),
  }));
  const asked = all.filter(({ options }) => options.length > 1);
  const picks =
    asked.length === 0
      ? []
      : run.chooser.chooseTogether(
          asked.map(({ index }) => index),
          asked.map(({ options }) => options),
          name,
        );
  return Object.fromEntries(all.map((each) => [each.side, each.options[picks[asked.indexOf(each)] ?? 0]]));
}

function checkedSide({ population, lockedBy }: Run, side: string, options: unknown, name: unknown): number {
  if (lockedBy !== undefined) throw new Error(`a choice cannot be asked for ${lockedBy}`);
  const index = population.indexOf(side);
  if (!Array.isArray(options) || options.length === 0) {
    throw new Error(
      `a choice for ${side} needs a list of options with something in it, not ${shown(options)}`,
    );
  }
  if (name !== undefined && (typeof name !== 'string' || name === '')) {
    throw new Error(`a choice's name must be a text, not ${shown(name)}`);
  }
  return index;
}

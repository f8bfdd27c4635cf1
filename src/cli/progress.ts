import { SingleBar } from 'cli-progress';
import { grouped } from '../input/words.js';
import { duration } from '../wording/numbers.js';

export interface ProgressBar {
  show(done: number, planned: number): void;
  hide(): void;
}

/** On standard error, and silent unless that is a terminal. */
export function progressBar(unit: string): ProgressBar {
  const bar = new SingleBar({
    format: `{bar} {percentage}%  {done} of {planned} ${unit}  {eta_formatted}`,
    // Until some runs have ended, there is no estimate.
    formatTime: (seconds) => (seconds > 0 ? `${duration(seconds)} left` : ''),
    barCompleteChar: '█',
    barIncompleteChar: '░',
    barsize: 24,
    etaBuffer: 50,
    clearOnComplete: true,
    linewrap: true,
  });
  return {
    show(done, planned) {
      const counts = { done: grouped(done), planned: grouped(planned) };
      if (!bar.isActive) bar.start(planned, done, counts);
      bar.setTotal(planned);
      bar.update(done, counts);
    },
    hide: () => bar.stop(),
  };
}

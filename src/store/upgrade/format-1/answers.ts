import { BUILT_IN_MEASURES } from '../../../stats/measures.js';
import type { Manifest } from '../../manifest.js';

type Answer = Record<string, unknown>;

/** An answer.json of format 1, with what later ones have besides. */
export function answerFromFormat1({ kind, experiment }: Manifest, answer: Answer): Answer {
  if (kind === 'compare') return upgradeComparison(answer);
  if (kind === 'tournament') return { ...answer, conquerors: [] };
  return kind === 'tune' ? upgradeTuned(answer, experiment?.seed) : answer;
}

function upgradeComparison(answer: Answer): Answer {
  const firstChanged = answer.firstChanged as { run: number } | undefined;
  return {
    ...answer,
    names: { a: 'A', b: 'B' },
    files: [],
    rows: withKinds(answer.rows),
    differences: answer.rowCount,
    is_identical: (answer.changes as unknown[]).length === 0,
    profiles: [],
    levels: { a: [], b: [], edited: [] },
    firstChanged: firstChanged && { ...firstChanged, run_b: firstChanged.run },
  };
}

function upgradeTuned(answer: Answer, seed: string | undefined): Answer {
  const candidates = answer.candidates as { verdict: string }[];
  return {
    ...answer,
    targets: withKinds(answer.targets),
    is_sample: false,
    contenders: candidates.filter(({ verdict }) => verdict === 'too few runs').length,
    unjudged: 0,
    unjudged_looping: 0,
    landscape: [],
    watch: { seed: `${seed}-confirm`, games: [{ title: 'The first game', run: 1 }] },
  };
}

function withKinds(figures: unknown): unknown {
  return (figures as { measure: string }[]).map((figure) => ({
    ...figure,
    kind: BUILT_IN_MEASURES.find(({ name }) => name === figure.measure)?.kind,
  }));
}

import { BUILT_IN_MEASURES } from '../../stats/measures.js';

type Answer = Record<string, unknown>;

/** An answer.json of format 1, with what later ones have besides. */
export function upgradeAnswer(kind: string, answer: Answer): Answer {
  if (kind === 'compare') return { ...answer, rows: withKinds(answer.rows) };
  if (kind === 'tournament') return { ...answer, conquerors: [] };
  return kind === 'tune' ? { ...answer, targets: withKinds(answer.targets) } : answer;
}

function withKinds(figures: unknown): unknown {
  return (figures as { measure: string }[]).map((figure) => ({
    ...figure,
    kind: BUILT_IN_MEASURES.find(({ name }) => name === figure.measure)?.kind,
  }));
}

import { NOBODY } from '../../../stats/outcomes.js';
import { portableMath } from '../../../wasm/portable-math.js';
import type { Chance } from '../chance.js';
import { listForObjects } from '../occupancy.js';
import type { Position } from '../position.js';
import { type Key, keyOf } from './options.js';
import { bestOf, type Decision, type Player, type Policy } from './player.js';

/** Scores are stretched over this part of the values, which leaves a win above them all and a loss below. */
const [LOWEST_SCORE, HIGHEST_SCORE] = [0.1, 0.9];

const FEW_OPTIONS = 10;

/** A sequence of choices. Chance is drawn anew in each playout, so it may lead to different questions. */
class Node {
  readonly questions: Question[] = [];
  /** Where several sides choose at once: by the next side's option. */
  together: Map<Edge, Node> | undefined = undefined;
}

/** One side's options at a node. Where sides choose at once, each learns its own, and so cannot answer another's. */
class Question {
  visits = 0;
  private readonly edges = listForObjects<Edge>();
  /** Only for many options, since a few are found sooner in the list. */
  private byKey: Map<Key, Edge> | undefined = undefined;

  constructor(
    readonly side: number,
    readonly name: string | undefined,
  ) {}

  edgeOf(key: Key): Edge | undefined {
    const { edges, byKey } = this;
    if (byKey) return byKey.get(key);
    for (let index = 0; index < edges.length; index++) if (edges[index].key === key) return edges[index];
    return undefined;
  }

  expand(key: Key): Edge {
    const edge = new Edge(this.side, key, this.visits);
    if (this.edges.push(edge) > FEW_OPTIONS)
      this.byKey ??= new Map(this.edges.map((each) => [each.key, each]));
    this.byKey?.set(key, edge);
    return edge;
  }
}

/** An option that has been tried. Scores are summed raw, since their range grows as the search goes on. */
class Edge {
  child: Node | undefined = undefined;
  visits = 0;
  wins = 0;
  undecided = 0;
  scores = 0;

  constructor(
    readonly side: number,
    readonly key: Key,
    /** How often it could have been taken, which under chance is not every visit of its node. */
    public offers: number,
  ) {}
}

/** Monte Carlo tree search by UCT, with a new tree for each choice. Every side plays for itself. */
export class Mcts implements Player {
  constructor(private readonly playouts: number) {}

  choose(decision: Decision): number {
    const search = new Search(decision);
    for (let left = this.playouts; left > 0; left--) search.backpropagate(decision.playOut(search.restart()));
    return search.mostVisited();
  }
}

class Search implements Policy {
  private readonly root = new Node();
  private readonly chance: Chance;
  /** By side: the scores seen so far. */
  private readonly lowest: number[] = [];
  private readonly highest: number[] = [];
  // Of the playout in hand.
  private node = this.root;
  private readonly path: Edge[] = [];
  private depth = 0;
  private descended = 0;
  private hasExpanded = false;

  constructor(private readonly decision: Decision) {
    this.chance = decision.chance;
    for (const _ of decision.position.counts) {
      this.lowest.push(Infinity);
      this.highest.push(-Infinity);
    }
  }

  restart(): this {
    this.node = this.root;
    this.depth = 0;
    this.descended = 0;
    this.hasExpanded = false;
    return this;
  }

  /** Selects by the upper confidence bound, or expands an option that has not been tried. */
  pick(side: number, options: readonly unknown[], name: string | undefined): number {
    const question = questionAt(this.node, side, name);
    let untried = 0;
    let ties = 0;
    let best = 0;
    let bestBound = -Infinity;
    question.visits++;
    for (let index = 0; index < options.length; index++) {
      const edge = question.edgeOf(keyOf(options[index]));
      if (edge === undefined) {
        if (this.chance.below(++untried) === 0) best = index;
        continue;
      }
      const bound = this.meanValue(edge) + Math.sqrt(logarithm(edge.offers++) / edge.visits);
      if (untried > 0 || bound < bestBound) continue;
      // Equals are drawn from, or a short search would favour those that are listed first.
      ties = bound === bestBound ? ties + 1 : 1;
      if (ties === 1 || this.chance.below(ties) === 0) best = index;
      bestBound = bound;
    }
    const key = keyOf(options[best]);
    this.hasExpanded ||= untried > 0;
    this.path[this.depth++] = question.edgeOf(key) ?? question.expand(key);
    return best;
  }

  advance(): boolean {
    if (this.hasExpanded) return false;
    const first = this.path[this.descended++];
    first.child ??= new Node();
    let node = first.child;
    while (this.descended < this.depth) node = nodeAfter(node, this.path[this.descended++]);
    this.node = node;
    return true;
  }

  backpropagate(end: Position): void {
    const { decision, path, depth, lowest, highest } = this;
    const winner = decision.winnerOf(end);
    const scores: (number | undefined)[] | undefined = winner === NOBODY ? [] : undefined;
    for (let step = 0; step < depth; step++) {
      const edge = path[step];
      const { side } = edge;
      edge.visits++;
      if (side === winner) edge.wins++;
      if (!scores) continue;
      const score = scores[side] ?? decision.scoreOf(end, side) ?? 0;
      scores[side] = score;
      edge.undecided++;
      edge.scores += score;
      lowest[side] = Math.min(lowest[side], score);
      highest[side] = Math.max(highest[side], score);
    }
  }

  /** Of equals the most valuable, and then one at random. */
  mostVisited(): number {
    const { side, options, name } = this.decision;
    const question = questionAt(this.root, side, name);
    // A value is at most 1, so half of it can only break ties.
    const merits = options.map((option) => {
      const edge = question.edgeOf(keyOf(option));
      return edge ? edge.visits + this.meanValue(edge) / 2 : 0;
    });
    return bestOf(merits, this.chance);
  }

  /** From 0 to 1. While all scores are alike, an undecided game is halfway. */
  private meanValue({ side, visits, wins, undecided, scores }: Edge): number {
    if (undecided === 0) return wins / visits;
    const range = this.highest[side] - this.lowest[side];
    const share = range > 0 ? (scores / undecided - this.lowest[side]) / range : 0.5;
    return (wins + undecided * (LOWEST_SCORE + share * (HIGHEST_SCORE - LOWEST_SCORE))) / visits;
  }
}

function questionAt({ questions }: Node, side: number, name: string | undefined): Question {
  for (let index = 0; index < questions.length; index++) {
    if (questions[index].side === side && questions[index].name === name) return questions[index];
  }
  return questions[questions.push(new Question(side, name)) - 1];
}

function nodeAfter(node: Node, edge: Edge): Node {
  node.together ??= new Map();
  const next = node.together.get(edge) ?? new Node();
  node.together.set(edge, next);
  return next;
}

const logarithms = [-Infinity];

function logarithm(count: number): number {
  while (logarithms.length <= count) logarithms.push(portableMath().log(logarithms.length));
  return logarithms[count];
}

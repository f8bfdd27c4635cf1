import type { Instruction, Program } from '../instructions.js';
import type { Box } from './flowchart.js';

/** Gives each box a line. A box stands right above its `next` where it can, and has a `go` where it cannot. */
export function layOut(first: Box): Program {
  const boxes = reachedFrom(first);
  const below = neighbours(boxes);
  const followers = new Set(below.values());
  const ordered = boxes.filter((box) => !followers.has(box)).flatMap((box) => runFrom(box, below));
  const lines = new Map<Box | undefined, number>();
  let line = 0;
  for (const box of ordered) {
    lines.set(box, line);
    line += below.has(box) ? 1 : 2;
  }
  return ordered.flatMap((box): Instruction[] => {
    const { operation, target, next } = box;
    const own = target ? { operation, target: lines.get(target) } : { operation };
    return below.has(box) ? [own] : [own, { operation: 'go', target: lines.get(next) }];
  });
}

function reachedFrom(first: Box): Box[] {
  const boxes = new Set([first]);
  for (const { next, target = next } of boxes) boxes.add(next).add(target);
  return [...boxes];
}

/** For each box that needs no `go`, the box below it. Tests choose first, so that a state's lines stay together. */
function neighbours(boxes: readonly Box[]): Map<Box, Box> {
  const below = new Map<Box, Box>();
  const taken = new Set([boxes[0]]);
  for (const box of [...boxes.filter(({ target }) => target), ...boxes.filter(({ target }) => !target)]) {
    if (taken.has(box.next) || runFrom(box.next, below).includes(box)) continue;
    below.set(box, box.next);
    taken.add(box.next);
  }
  return below;
}

function runFrom(top: Box, below: ReadonlyMap<Box, Box>): Box[] {
  const run: Box[] = [];
  for (let box: Box | undefined = top; box; box = below.get(box)) run.push(box);
  return run;
}

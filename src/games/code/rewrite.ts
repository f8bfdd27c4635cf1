// Changes to a source file before it is bundled. Each keeps every line where it was, for the sake of messages.
import { type ESTree, parseSync, Visitor } from 'rolldown/utils';

export interface Rewritten {
  readonly text: string;
  /** Present if it is CommonJS that must not be made strict: the names that it requires. */
  readonly requires?: readonly string[];
}

type Edit = readonly [start: number, end: number, text: string];

/** A file that cannot be parsed is left for the bundler to report. */
export function rewritten(path: string, text: string, isInPackage: boolean): Rewritten {
  const { program, module, errors } = parseSync(path, text, { sourceType: 'unambiguous' });
  if (errors.length > 0) return { text };
  const edits: Edit[] = program.hashbang ? [[0, program.hashbang.end, '']] : [];
  const requires = new Set<string>();
  new Visitor({
    BinaryExpression(node) {
      if (node.operator === '**') edits.push(...powerEdits(node));
    },
    AssignmentExpression(node) {
      if (node.operator === '**=') edits.push(...raisingEdits(node, text));
    },
    // It would read as empty anyway, but finding out who reads it is slow, and packages do so in every call.
    MemberExpression({ object }) {
      const isEnvironment = text.slice(object.start, object.end) === 'process.env';
      if (isInPackage && isEnvironment) edits.push([object.start, object.end, 'Object()']);
    },
    CallExpression({ callee, arguments: [name] }) {
      const isRequire = callee.type === 'Identifier' && callee.name === 'require';
      if (isRequire && name?.type === 'Literal') requires.add(String(name.value));
    },
  }).visit(program);
  const isStrict =
    module.hasModuleSyntax ||
    !/\.c?js$/.test(path) ||
    program.body.some((statement) => 'directive' in statement && statement.directive === 'use strict');
  return { text: edited(text, edits), requires: isStrict ? undefined : [...requires] };
}

function powerEdits({ start, left, right, end }: ESTree.BinaryExpression): Edit[] {
  return [
    [start, start, 'formicaryPower('],
    [left.end, right.start, ', '],
    [end, end, ')'],
  ];
}

function raisingEdits({ start, left, right, end }: ESTree.AssignmentExpression, text: string): Edit[] {
  let target: ESTree.Node = left;
  // TypeScript's `!` and `as`, and brackets.
  while ('expression' in target) target = target.expression as ESTree.Node;
  if (
    target.type !== 'MemberExpression' ||
    target.object.type === 'Super' ||
    target.property.type === 'PrivateIdentifier'
  ) {
    return [
      [left.end, right.start, ` = formicaryPower(${text.slice(target.start, target.end)}, `],
      [end, end, ')'],
    ];
  }
  const { object, property, computed } = target;
  return [
    [start, object.start, 'formicaryRaise('],
    [object.end, property.start, computed ? ', (' : ", '"],
    [property.end, right.start, computed ? '))(' : "')("],
    [end, end, ')'],
  ];
}

function edited(text: string, edits: readonly Edit[]): string {
  let [result, done] = ['', 0];
  for (const [start, end, replacement] of edits.toSorted((a, b) => a[0] - b[0] || a[1] - b[1])) {
    const lineBreaks = text.slice(start, end).replaceAll(/[^\n]/g, '');
    // The breaks go inside the call's brackets, where they cannot end a statement.
    result += text.slice(done, start) + replacement.replace(/(?<=[(,])|$/, lineBreaks);
    done = end;
  }
  return result + text.slice(done);
}

/** Does something as if standard output were a terminal so wide or, with no width, a pipe. */
export function withColumns(columns, work) {
  const before = { isTTY: process.stdout.isTTY, columns: process.stdout.columns };
  Object.assign(process.stdout, { isTTY: columns !== undefined, columns });
  try {
    return work();
  } finally {
    Object.assign(process.stdout, before);
  }
}

/** Options for `formicary()`, which make the command take both its outputs for a terminal so wide. */
export function inTerminal(columns) {
  const code = `for (const s of [process.stdout, process.stderr]) Object.assign(s, { isTTY: true, columns: ${columns} });`;
  return {
    env: { ...process.env, NODE_OPTIONS: `--import=data:text/javascript,${encodeURIComponent(code)}` },
  };
}
